package dev.skep.qtests.cluster;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/**
 * A KDC, a mini cluster that demands Kerberos, and a second HDFS. It is a process of its own
 * because Hadoop keeps one login for a JVM, and it ends with its standard input.
 */
public final class SecuredCluster {
  static final String CLIENT = "alice@EXAMPLE.COM";

  private static final String DAEMON = "hadoop/localhost@EXAMPLE.COM";

  private SecuredCluster() {}

  /**
   * Fills the given folder with krb5.conf, alice.keytab, alice.ccache and conf, and then prints the
   * second file system's URI.
   */
  public static void main(String[] arguments) {
    try {
      Path folder = Path.of(arguments[0]);
      startKdc(folder);
      Map<String, String> settings = siteSettings(folder);
      Configuration configuration = new Configuration();
      settings.forEach(configuration::set);
      UserGroupInformation.setConfiguration(configuration);
      MiniCluster cluster = new MiniCluster(folder, 1, settings);
      openToAll(cluster.clientSettings().get("fs.defaultFS"), configuration);
      String second =
          new MiniDFSCluster.Builder(configuration, folder.resolve("second").toFile())
              .build()
              .getURI()
              .toString();
      openToAll(second, configuration);
      System.out.println("ready " + second);
      System.in.transferTo(OutputStream.nullOutputStream());
      cluster.close();
    } catch (Throwable e) {
      e.printStackTrace(System.out);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void startKdc(Path folder) throws Exception {
    Properties properties = MiniKdc.createConf();
    properties.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "1");
    MiniKdc kdc = new MiniKdc(properties, Files.createDirectory(folder.resolve("kdc")).toFile());
    kdc.start();
    File keytab = folder.resolve("alice.keytab").toFile();
    kdc.createPrincipal(keytab, "alice");
    kdc.createPrincipal(folder.resolve("hadoop.keytab").toFile(), "hadoop/localhost");
    Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
    KrbClient kinit = new KrbClient(folder.toFile());
    kinit.setKdcHost(kdc.getHost());
    kinit.setKdcTcpPort(kdc.getPort());
    kinit.setAllowUdp(false);
    kinit.init();
    kinit.storeTicket(kinit.requestTgt(CLIENT, keytab), folder.resolve("alice.ccache").toFile());
  }

  private static Map<String, String> siteSettings(Path folder) {
    Map<String, String> settings = new HashMap<>();
    settings.put("hadoop.security.authentication", "kerberos");
    String keytab = folder.resolve("hadoop.keytab").toString();
    for (String daemon : List.of("dfs.namenode", "dfs.datanode")) {
      settings.put(daemon + ".kerberos.principal", DAEMON);
      settings.put(daemon + ".keytab.file", keytab);
    }
    for (String daemon :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      settings.put(daemon + ".principal", DAEMON);
      settings.put(daemon + ".keytab", keytab);
    }
    settings.put("dfs.web.authentication.kerberos.principal", DAEMON);
    settings.put("dfs.block.access.token.enable", "true");
    settings.put("ignore.secure.ports.for.testing", "true");
    // Stands in for /etc/krb5.conf on the nodes.
    settings.put(
        "yarn.nodemanager.admin-env",
        "JAVA_TOOL_OPTIONS=-Djava.security.krb5.conf=" + folder.resolve("krb5.conf"));
    return settings;
  }

  private static void openToAll(String uri, Configuration configuration) throws IOException {
    org.apache.hadoop.fs.Path root = new org.apache.hadoop.fs.Path(uri + "/");
    openToAll(root.getFileSystem(configuration), root);
  }

  private static void openToAll(FileSystem system, org.apache.hadoop.fs.Path folder)
      throws IOException {
    system.setPermission(folder, new FsPermission("777"));
    for (var child : system.listStatus(folder)) {
      if (child.isDirectory()) {
        openToAll(system, child.getPath());
      }
    }
  }
}
