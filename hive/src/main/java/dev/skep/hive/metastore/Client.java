package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.transport.TTransport;

/**
 * One open line to one catalog of a Metastore. Hive's client opens it, and so brings its failover,
 * Kerberos and TLS. The calls are plain Thrift, since that client's need a server of its own
 * release.
 */
final class Client implements AutoCloseable {
  private final HiveMetaStoreClient hive;
  private final ThriftHiveMetastore.Iface thrift;
  private final String catalog;

  /** The server's major version, as far as the calls that it lacks have shown. */
  private int version = 4;

  private Client(Configuration configuration) throws TException {
    hive = new HiveMetaStoreClient(configuration);
    TTransport transport = hive.getTTransport();
    boolean compact = MetastoreConf.getBoolVar(configuration, ConfVars.USE_THRIFT_COMPACT_PROTOCOL);
    thrift =
        new ThriftHiveMetastore.Client(
            compact ? new TCompactProtocol(transport) : new TBinaryProtocol(transport));
    catalog = catalogIn(configuration);
  }

  static Client open(Configuration configuration) throws TException {
    return open(configuration, client -> {});
  }

  /**
   * @param greeting is sent before any other call
   */
  static Client open(Configuration configuration, Connection.Command greeting) throws TException {
    Client client = new Client(configuration);
    try {
      greeting.send(client);
      client.checkCatalog();
      return client;
    } catch (TException | RuntimeException e) {
      client.close();
      throw e;
    }
  }

  static String catalogIn(Configuration configuration) {
    String name = MetaStoreUtils.getDefaultCatalog(configuration).strip().toLowerCase(Locale.ROOT);
    return name.isEmpty() ? Warehouse.DEFAULT_CATALOG_NAME : name;
  }

  ThriftHiveMetastore.Iface thrift() {
    return thrift;
  }

  /** For a request's own field, which a Metastore 2 skips. Left out, the server would choose. */
  String catalog() {
    return catalog;
  }

  /** A database's name with the catalog in it, for the calls that have no field for that. */
  String qualified(String database) {
    return version < 3 ? database : MetaStoreUtils.prependCatalogToDbName(catalog, database, null);
  }

  /** Sends a request that came with a major version, or to an older server the other one. */
  <T> T since(int major, Connection.Request<T> request, Connection.Request<T> older)
      throws TException {
    if (version >= major) {
      try {
        return request.send(this);
      } catch (TApplicationException e) {
        if (e.getType() != TApplicationException.UNKNOWN_METHOD) {
          throw e;
        }
        version = major - 1;
      }
    }
    return older.send(this);
  }

  /** Known once a call of Metastore 4 has been tried. */
  boolean isBeforeVersion4() {
    return version < 4;
  }

  /** Finds out by a call that only reads, since an older server would misread some requests. */
  boolean probeBeforeVersion4() throws TException {
    since(4, client -> thrift.get_latest_txnid_in_conflict(0), client -> 0L);
    return isBeforeVersion4();
  }

  /** Whether this is a Metastore 2, which has no catalogs and few kinds of constraint. */
  boolean isVersion2() {
    return version < 3;
  }

  @Override
  public void close() {
    hive.close();
  }

  /** A catalog that does not exist would otherwise look like an empty one. */
  private void checkCatalog() throws TException {
    List<String> names =
        since(
            3,
            client -> thrift.get_catalogs().getNames(),
            client -> List.of(Warehouse.DEFAULT_CATALOG_NAME));
    if (!names.contains(catalog)) {
      throw ErrorCode.INVALID_SETTING.raise(
          catalog,
          ConfVars.CATALOG_DEFAULT.getVarname(),
          isVersion2()
              ? "a Metastore 2 has no catalogs"
              : "the Metastore has no such catalog" + Suggestions.didYouMean(catalog, names));
    }
  }
}
