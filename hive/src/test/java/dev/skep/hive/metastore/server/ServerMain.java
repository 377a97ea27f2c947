package dev.skep.hive.metastore.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Serves a Metastore on the loopback interface until standard input ends. */
public final class ServerMain {
  private static final String PACKAGE = "org.apache.hadoop.hive.metastore.";

  private ServerMain() {}

  /** Takes the server's major version and the port. The class path holds its hive-site.xml. */
  public static void main(String[] arguments) throws Exception {
    Thread watcher = new Thread(ServerMain::haltAtEndOfInput);
    watcher.setDaemon(true);
    watcher.start();
    int version = Integer.parseInt(arguments[0]);
    int port = Integer.parseInt(arguments[1]);
    Object configuration =
        version == 2
            ? Class.forName("org.apache.hadoop.hive.conf.HiveConf").getConstructor().newInstance()
            : Class.forName(PACKAGE + "conf.MetastoreConf")
                .getMethod("newMetastoreConf")
                .invoke(null);
    if (((Configuration) configuration).getBoolean(TransactionSchema.WANTED, false)) {
      TransactionSchema.create(version, (Configuration) configuration);
    }
    if (version < 4) {
      serveOld(configuration, port);
    } else {
      Class<?> bridge = Class.forName(PACKAGE + "security.HadoopThriftAuthBridge");
      HiveMetaStore.class
          .getMethod("startMetaStore", int.class, bridge, Configuration.class)
          .invoke(null, port, bridge.getMethod("getBridge").invoke(null), configuration);
    }
  }

  /** Their own main method would listen on every interface. */
  private static void serveOld(Object configuration, int port) throws Exception {
    Class<?> type = configuration.getClass();
    Object plain =
        Class.forName(PACKAGE + "HiveMetaStore$HMSHandler")
            .getConstructor(String.class, type, boolean.class)
            .newInstance("test", configuration, false);
    IHMSHandler handler =
        (IHMSHandler)
            RetryingHMSHandler.class
                .getMethod("getProxy", type, IHMSHandler.class, boolean.class)
                .invoke(null, configuration, plain, false);
    TServerSocket socket =
        new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    new TThreadPoolServer(
            new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(handler)))
        .serve();
  }

  private static void haltAtEndOfInput() {
    int status = 0;
    try {
      System.in.read();
    } catch (IOException e) {
      status = 1;
    }
    Runtime.getRuntime().halt(status);
  }
}
