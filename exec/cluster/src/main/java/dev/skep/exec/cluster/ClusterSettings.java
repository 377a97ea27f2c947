package dev.skep.exec.cluster;

import dev.skep.exec.setting.Setting;

/** What Skep itself reads to run jobs on a cluster. Hadoop reads its own keys. */
public final class ClusterSettings {
  public static final Setting<String> FRAMEWORK =
      Setting.text(
          "mapreduce.framework.name",
          "local",
          "Set to yarn, here or in HADOOP_CONF_DIR, it sends jobs to the cluster.");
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
          .alsoNamed("mapred.max.split.size");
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

  private ClusterSettings() {}
}
