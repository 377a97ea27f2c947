package dev.skep.exec.cluster;

import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.Objects;

/** What Skep itself reads to run jobs on a cluster. Hadoop reads its own keys. */
public final class ClusterSettings {
  public static final Setting<String> FRAMEWORK =
      Setting.text(
          "mapreduce.framework.name",
          "local",
          "Set to yarn, here or in HADOOP_CONF_DIR, it sends jobs to the cluster.");
  public static final Setting<String> ENGINE =
      Setting.text("hive.execution.engine", "tez", "What runs jobs on a cluster: tez or mr.");
  public static final Setting<Boolean> LOCAL_AUTO =
      Setting.flag(
          "hive.exec.mode.local.auto", true, "Keeps a job with a small input off the cluster.");
  public static final Setting<Long> LOCAL_MAX_BYTES =
      Setting.bytes(
          "hive.exec.mode.local.auto.inputbytes.max",
          "128m",
          "The largest input, as bytes of plain text, that counts as small.");
  public static final Setting<Long> MAP_BYTES =
      Setting.bytes(
              "mapreduce.input.fileinputformat.split.maxsize",
              "256m",
              "The input of one map task on a cluster, as bytes of plain text.")
          .alsoNamed("mapred.max.split.size", "tez.grouping.max-size");
  public static final Setting<Long> REDUCE_BYTES =
      Setting.bytes(
          "hive.exec.reducers.bytes.per.reducer",
          "256m",
          "The input of one reduce task on a cluster.");
  public static final Setting<String> QUEUE =
      Setting.text("mapreduce.job.queuename", "default", "The YARN queue.")
          .alsoNamed("mapred.job.queue.name", "tez.queue.name");
  public static final Setting<String> JOB_NAME =
      Setting.text(
              "mapreduce.job.name",
              "",
              "The name of a statement's applications; empty for the start of its text.")
          .alsoNamed("mapred.job.name", "hive.query.name");

  public static final Setting<String> NODE_JAVA =
      Setting.text(
          "skep.cluster.java.home",
          "",
          "The folder of a Java 17 or later on the nodes; empty to ship one.");
  public static final Setting<String> SHIPPED_JAVA =
      Setting.text(
          "skep.cluster.java.shipped",
          "",
          "The folder, on the client, of the Java to ship; empty for the one that runs Skep.");

  public static final Setting<Long> CONTAINER_MEGABYTES =
      Setting.number(
          "hive.tez.container.size",
          -1,
          "The megabytes of a task's container on Tez; -1 takes tez.task.resource.memory.mb, or else mapreduce.map.memory.mb.");
  public static final Setting<Long> CONTAINER_CORES =
      Setting.number(
          "hive.tez.cpu.vcores",
          -1,
          "The virtual cores of a task's container on Tez; -1 takes tez.task.resource.cpu.vcores, or else mapreduce.map.cpu.vcores.");
  public static final Setting<String> CONTAINER_OPTIONS =
      Setting.text(
          "hive.tez.java.opts",
          "",
          "JVM options of a task's container on Tez; empty for those of mapreduce.map.java.opts.");
  public static final Setting<Long> TEZ_SESSIONS =
      Setting.number(
          "skep.tez.sessions",
          1,
          "The most Tez sessions that a process keeps for one user. Each runs one graph at a time.");

  private static final int NAME_LENGTH = 60;

  private ClusterSettings() {}

  /** What YARN and Tez call the running statement. */
  public static String jobName(Settings settings) {
    String name = settings.get(JOB_NAME);
    if (!name.isEmpty()) {
      return name;
    }
    String text = Objects.requireNonNullElse(settings.get("hive.query.string"), "Skep");
    // Hadoop would fill in ${env.NAME}, or a secret setting, where everybody can read it.
    name = text.strip().replaceAll("\\s+", " ").replace("${", "$ {");
    return name.length() > NAME_LENGTH ? name.substring(0, NAME_LENGTH) + "..." : name;
  }
}
