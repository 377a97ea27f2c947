package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * The line to a Metastore, opened on first use. Hive's client makes it, and so brings its failover,
 * Kerberos and TLS. The calls are plain Thrift, since that client's need a server of its own
 * release.
 */
final class Connection implements AutoCloseable {
  /** Must be safe to repeat: after a broken connection it is made once more. */
  interface Request<T> {
    T send(ThriftHiveMetastore.Iface metastore) throws TException;
  }

  /** A {@link Request} without an answer. */
  interface Command {
    void send(ThriftHiveMetastore.Iface metastore) throws TException;
  }

  private record Open(HiveMetaStoreClient client, ThriftHiveMetastore.Iface thrift) {}

  private final Configuration configuration;
  private @Nullable Open open;

  Connection(Settings settings) {
    configuration = HadoopSettings.configuration(settings);
    configuration.setClassLoader(Connection.class.getClassLoader());
  }

  int batchSize() {
    return Math.max(
        1, MetastoreConf.getIntVar(configuration, MetastoreConf.ConfVars.BATCH_RETRIEVE_MAX));
  }

  synchronized <T> T ask(Request<T> request) {
    try {
      ThriftHiveMetastore.Iface thrift = thrift();
      try {
        return request.send(thrift);
      } catch (TTransportException broken) {
        close();
        return request.send(thrift());
      }
    } catch (TException e) {
      String uris = MetastoreConf.getVar(configuration, MetastoreConf.ConfVars.THRIFT_URIS);
      String reason = Objects.requireNonNullElse(e.getMessage(), e.toString());
      throw ErrorCode.CATALOG_FAILED
          .raise("the Metastore at " + uris + ": " + reason.split("\n\tat ")[0])
          .causedBy(e);
    }
  }

  <T> Optional<T> find(Request<T> request) {
    return ask(metastore -> find(metastore, request));
  }

  void tell(Command command) {
    ask(
        metastore -> {
          command.send(metastore);
          return true;
        });
  }

  /** Empty if the object does not exist. */
  static <T> Optional<T> find(ThriftHiveMetastore.Iface metastore, Request<T> request)
      throws TException {
    try {
      return Optional.of(request.send(metastore));
    } catch (NoSuchObjectException e) {
      return Optional.empty();
    }
  }

  @Override
  public synchronized void close() {
    if (open != null) {
      open.client().close();
      open = null;
    }
  }

  private ThriftHiveMetastore.Iface thrift() throws TException {
    if (open == null) {
      Thread thread = Thread.currentThread();
      ClassLoader callers = thread.getContextClassLoader();
      thread.setContextClassLoader(Connection.class.getClassLoader());
      try {
        HiveMetaStoreClient client = new HiveMetaStoreClient(configuration);
        TTransport transport = client.getTTransport();
        boolean compact =
            MetastoreConf.getBoolVar(
                configuration, MetastoreConf.ConfVars.USE_THRIFT_COMPACT_PROTOCOL);
        open =
            new Open(
                client,
                new ThriftHiveMetastore.Client(
                    compact ? new TCompactProtocol(transport) : new TBinaryProtocol(transport)));
      } finally {
        thread.setContextClassLoader(callers);
      }
    }
    return open.thrift();
  }
}
