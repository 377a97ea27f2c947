package dev.skep.qtests.cluster;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;

/**
 * Data nodes and node managers in this process. Tasks run in real containers, whose class path has
 * Hadoop but not Skep, as on any cluster.
 */
public final class MiniCluster implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  /** Short-lived JVMs start faster without the optimizing compiler and the bytecode verifier. */
  private static final String QUICK_JVM =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

  private static final String QUICK_MILLIS = "100";

  /** The part of the running cluster's configuration that only clients and jobs need. */
  private static final List<String> ADDRESSES =
      List.of(
          "fs.defaultFS",
          "yarn.resourcemanager.address",
          "yarn.resourcemanager.scheduler.address",
          "yarn.resourcemanager.webapp.address",
          "yarn.app.mapreduce.am.staging-dir",
          "mapreduce.jobhistory.address",
          "mapreduce.jobhistory.webapp.address");

  private final Path folder;
  private final Map<String, String> siteSettings;
  private final MiniDFSCluster hdfs;
  private final MiniMRYarnCluster yarn;

  /**
   * Starts a cluster that keeps all its files, and from now on this process's log, in an empty
   * folder.
   */
  public MiniCluster(Path folder) throws IOException {
    this(folder, 1, Map.of());
  }

  /**
   * @param siteSettings further settings, for servers and clients alike
   */
  MiniCluster(Path folder, int nodes, Map<String, String> siteSettings) throws IOException {
    this.siteSettings = siteSettings;
    this.folder = folder.toAbsolutePath();
    Logger log = Logger.getRootLogger();
    log.removeAllAppenders();
    log.setLevel(Level.INFO);
    log.addAppender(
        new FileAppender(
            new PatternLayout("%d %p %c{1}: %m%n"), folder.resolve("cluster.log").toString()));
    // The YARN mini cluster takes its folder from nowhere else.
    System.setProperty("test.build.data", this.folder.toString());
    // The history server's Avro is Skep's, which is newer than Hadoop expects and trusts no class.
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(),
            type -> type.getPackageName().equals("org.apache.hadoop.mapreduce.jobhistory")));
    Configuration configuration = new JobConf(new YarnConfiguration());
    serverSettings().forEach(configuration::set);
    siteSettings.forEach(configuration::set);
    hdfs =
        new MiniDFSCluster.Builder(configuration, this.folder.resolve("hdfs").toFile())
            .numDataNodes(nodes)
            .build();
    configuration.set("fs.defaultFS", hdfs.getURI().toString());
    yarn = new MiniMRYarnCluster("yarn", nodes);
    yarn.init(configuration);
    yarn.start();

    writeClientConfiguration();
  }

  /** Runs a cluster until the process is stopped, and prints the folder for HADOOP_CONF_DIR. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("skep-cluster");
    MiniCluster cluster = new MiniCluster(folder);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  cluster.close();
                  FileUtil.fullyDelete(folder.toFile());
                }));
    System.out.println(cluster.configurationFolder());
    Thread.currentThread().join();
  }

  public Path configurationFolder() {
    return folder.resolve("conf");
  }

  /** What the configuration folder says, for a client in this process. */
  public Map<String, String> clientSettings() {
    Map<String, String> settings = new TreeMap<>();
    ADDRESSES.forEach(key -> settings.put(key, yarn.getConfig().get(key)));
    settings.put("mapreduce.framework.name", "yarn");
    settings.put("mapreduce.application.classpath", folder.resolve("lib") + "/*");
    settings.put("dfs.replication", "1");
    settings.put("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "25");
    settings.put("dfs.client.block.write.locateFollowingBlock.retries", "10");
    settings.put("mapreduce.client.submit.file.replication", "1");
    settings.put("mapreduce.client.progressmonitor.pollinterval", QUICK_MILLIS);
    settings.put("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", QUICK_MILLIS);
    settings.put("yarn.app.mapreduce.am.resource.mb", "512");
    settings.put("yarn.app.mapreduce.am.command-opts", "-Xmx400m " + QUICK_JVM);
    settings.put("mapred.child.java.opts", QUICK_JVM);
    settings.put("mapreduce.task.io.sort.mb", "32");
    settings.put("mapreduce.job.reduce.slowstart.completedmaps", "1");
    settings.put("mapreduce.map.speculative", "false");
    settings.put("mapreduce.reduce.speculative", "false");
    settings.put("tez.am.resource.memory.mb", "512");
    settings.put("tez.am.launch.cmd-opts", QUICK_JVM);
    settings.put("tez.am.am-rm.heartbeat.interval-ms.max", QUICK_MILLIS);
    settings.putAll(siteSettings);
    return settings;
  }

  /** The port of each node manager, which its containers have in {@code NM_PORT}. */
  int port(int node) {
    return yarn.getNodeManager(node).getNMContext().getNodeId().getPort();
  }

  /** Stops a node manager, with its containers and its shuffle service. */
  void stopNodeManager(int node) {
    yarn.getNodeManager(node).stop();
  }

  void stopDataNode(int node) {
    hdfs.stopDataNode(node);
  }

  @Override
  public void close() {
    yarn.stop();
    hdfs.shutdown();
  }

  private static Map<String, String> serverSettings() {
    Map<String, String> settings = new HashMap<>();
    for (String server :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      settings.put(server + ".bind-host", LOOPBACK);
    }
    // Tracking URLs name the web port as it was configured, so that one cannot be left at 0.
    settings.put("yarn.minicluster.fixed.ports", "true");
    settings.put(
        "yarn.resourcemanager.webapp.address", LOOPBACK + ":" + NetUtils.getFreeSocketPort());
    for (String service : List.of("", "admin.", "scheduler.", "resource-tracker.")) {
      settings.put("yarn.resourcemanager." + service + "address", LOOPBACK + ":0");
    }
    settings.put("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "4096");
    settings.put("yarn.scheduler.minimum-allocation-mb", "256");
    settings.put("yarn.scheduler.capacity.maximum-am-resource-percent", "0.3");
    settings.put("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", QUICK_MILLIS);
    settings.put("yarn.nodemanager.process-kill-wait.ms", QUICK_MILLIS);
    settings.put("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.put("yarn.nodemanager.container-monitor.enabled", "false");
    settings.put("yarn.nodemanager.log-container-debug-info.enabled", "false");
    return settings;
  }

  private void writeClientConfiguration() throws IOException {
    Path lib = Files.createDirectories(folder.resolve("lib"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      Path jar = Path.of(entry).toAbsolutePath();
      Path link = lib.resolve(jar.getFileName());
      if (entry.endsWith(".jar")
          && !link.getFileName().toString().startsWith("skep-")
          && !Files.exists(link)) {
        Files.createSymbolicLink(link, jar);
      }
    }
    Configuration site = new Configuration(false);
    clientSettings().forEach(site::set);
    Files.createDirectories(configurationFolder());
    try (OutputStream out = Files.newOutputStream(configurationFolder().resolve("core-site.xml"))) {
      site.writeXml(out);
    }
  }
}
