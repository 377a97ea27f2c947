package dev.skep.exec.tez;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.setting.Settings;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.tez.dag.api.TezConfiguration;

/** The size and the JVM options of a statement's containers. Those of one shape are reused. */
record ContainerShape(int megabytes, int cores, String options) {
  private static final Pattern COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah)GC");

  /** The memory is the container's anyway, and growing the heap would take full collections. */
  private static final String WHOLE_HEAP = " -XX:InitialRAMPercentage=100";

  /** Each is taken from Hive's key, or else Tez's, or else that of a map task. */
  static ContainerShape of(Settings settings, Configuration session) {
    Configuration own = new Configuration(session);
    settings.values().forEach(own::set);
    long tezMegabytes =
        firstPositive(
            settings.get(ClusterSettings.CONTAINER_MEGABYTES),
            own.getLong(TezConfiguration.TEZ_TASK_RESOURCE_MEMORY_MB, 0));
    // A script that asks for large reduce tasks needs them, and any container may get one.
    boolean reduce =
        settings.get(MRJobConfig.REDUCE_MEMORY_MB) != null
            && own.getLong(MRJobConfig.REDUCE_MEMORY_MB, 0)
                > own.getLong(MRJobConfig.MAP_MEMORY_MB, 0);
    String options = settings.get(ClusterSettings.CONTAINER_OPTIONS);
    if (options.isBlank()) {
      options =
          own.get(
              reduce ? MRJobConfig.REDUCE_JAVA_OPTS : MRJobConfig.MAP_JAVA_OPTS,
              own.get("mapred.child.java.opts", ""));
      // That heap was meant for a container of another size.
      options = tezMegabytes > 0 ? options.replaceAll("-Xm[sx]\\S+", "") : options;
    }
    String before =
        own.get(TezConfiguration.TEZ_TASK_LAUNCH_CLUSTER_DEFAULT_CMD_OPTS, "")
            + " "
            + own.get(TezConfiguration.TEZ_TASK_LAUNCH_CMD_OPTS, "");
    if (COLLECTOR.matcher(before).find()) {
      options = COLLECTOR.matcher(options).replaceAll("");
    }
    return new ContainerShape(
        (int)
            firstPositive(
                tezMegabytes,
                own.getLong(reduce ? MRJobConfig.REDUCE_MEMORY_MB : MRJobConfig.MAP_MEMORY_MB, 0),
                TezConfiguration.TEZ_TASK_RESOURCE_MEMORY_MB_DEFAULT),
        (int)
            firstPositive(
                settings.get(ClusterSettings.CONTAINER_CORES),
                own.getLong(TezConfiguration.TEZ_TASK_RESOURCE_CPU_VCORES, 0),
                own.getLong(MRJobConfig.MAP_CPU_VCORES, 1)),
        withOwnOptions(options, before));
  }

  /**
   * Puts Skep's options before the given ones. A task has one thread, and so has its collector
   * unless any of the options name another; a JVM that is given two does not start.
   */
  static String withOwnOptions(String options, String others) {
    String collector = COLLECTOR.matcher(options + others).find() ? "" : " -XX:+UseSerialGC";
    return String.join(" ", Shipment.jvmOptions()) + WHOLE_HEAP + collector + " " + options;
  }

  private static long firstPositive(long... choices) {
    return LongStream.of(choices).filter(choice -> choice > 0).findFirst().orElse(0);
  }
}
