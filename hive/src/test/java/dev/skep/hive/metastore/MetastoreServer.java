package dev.skep.hive.metastore;

import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;

/** A real Metastore on the loopback interface, over a Derby database in memory. */
final class MetastoreServer {
  private MetastoreServer() {}

  /** Starts one that lasts as long as this process, and returns a client's settings. */
  static Settings start(Path folder) throws IOException, InterruptedException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    System.setProperty("derby.stream.error.file", folder.resolve("derby.log").toString());
    Configuration configuration = MetastoreConf.newMetastoreConf();
    Map.of(
            "javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true",
            "datanucleus.schema.autoCreateAll", "true",
            "metastore.schema.verification", "false",
            "metastore.try.direct.sql", "false",
            "metastore.warehouse.dir", folder.resolve("warehouse").toString(),
            "metastore.thrift.bind.host", "127.0.0.1",
            "metastore.expression.proxy",
                "org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy",
            "metastore.task.threads.always",
                "org.apache.hadoop.hive.metastore.events.EventCleanerTask")
        .forEach(configuration::set);
    Thread server =
        new Thread(
            () -> {
              try {
                HiveMetaStore.startMetaStore(
                    port, HadoopThriftAuthBridge.getBridge(), configuration);
              } catch (Throwable e) {
                throw new IllegalStateException(e);
              }
            });
    server.setDaemon(true);
    server.start();
    while (!listens(port)) {
      server.join(100);
      if (!server.isAlive()) {
        throw new IOException("the Metastore did not start");
      }
    }
    return Settings.EMPTY.with("hive.metastore.uris", "thrift://127.0.0.1:" + port);
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
