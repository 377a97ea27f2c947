package dev.skep.hive.metastore;

import dev.skep.exec.setting.Settings;
import dev.skep.hive.metastore.server.InsertRecorder;
import dev.skep.hive.metastore.server.LockedDatabase;
import dev.skep.hive.metastore.server.ServerMain;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;

/**
 * A real Metastore in a process of its own, on the loopback interface, over a Derby database in
 * memory. It is the one in this module's jars, unless hive/metastores/check names another.
 */
final class MetastoreServer implements AutoCloseable {
  static final int VERSION = Integer.getInteger("server.version", 4);
  static final String OWN_JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final String OWN_CLASS_PATH = System.getProperty("java.class.path");

  private static final String HIVE = "org.apache.hadoop.hive.metastore.";

  private final Path folder;
  private final int port = freePort();
  private final Process process;

  /**
   * @param site more of the server's settings
   */
  MetastoreServer(Path folder, Map<String, String> site) throws IOException, InterruptedException {
    this.folder = folder;
    Configuration configuration = new Configuration(false);
    Map.of(
            "javax.jdo.option.ConnectionURL",
            "jdbc:derby:memory:metastore;create=true",
            "datanucleus.schema.autoCreateAll",
            "true",
            "hive.metastore.schema.verification",
            "false",
            "hive.metastore.try.direct.sql",
            String.valueOf(VERSION < 4),
            "hive.metastore.warehouse.dir",
            warehouse().toString(),
            "hive.metastore.event.listeners",
            InsertRecorder.class.getName(),
            "hive.metastore.pre.event.listeners",
            LockedDatabase.class.getName(),
            "metastore.thrift.bind.host",
            "127.0.0.1",
            "metastore.expression.proxy",
            HIVE + "DefaultPartitionExpressionProxy",
            "metastore.task.threads.always",
            HIVE + "events.EventCleanerTask")
        .forEach(configuration::set);
    configuration.set("hive.hmshandler.retry.attempts", "1");
    site.forEach(configuration::set);
    for (String name : new String[] {"hive-site.xml", "core-site.xml"}) {
      try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
        configuration.writeXml(out);
      }
    }
    Path log = folder.resolve("server.log");
    process =
        new ProcessBuilder(
                System.getProperty("server.java", OWN_JAVA),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Djava.security.krb5.conf=" + folder.resolve("krb5.conf"),
                "-cp",
                folder
                    + File.pathSeparator
                    + System.getProperty("server.classpath", OWN_CLASS_PATH),
                ServerMain.class.getName(),
                String.valueOf(VERSION),
                String.valueOf(port))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    while (!listens(port)) {
      if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
        throw new IOException("the Metastore did not start:\n" + Files.readString(log));
      }
    }
  }

  int port() {
    return port;
  }

  Path warehouse() {
    return folder.resolve("warehouse");
  }

  /** A line for each insert event, with its files. */
  Path inserts() {
    return folder.resolve("inserts");
  }

  Settings clientSettings() {
    return Settings.EMPTY
        .with("hive.metastore.uris", uri(port))
        .with("hive.metastore.client.socket.timeout", "60s");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  static String uri(int port) {
    return "thrift://127.0.0.1:" + port;
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
