package dev.skep.exec.tez;

import static org.apache.tez.dag.api.TezConfiguration.DAG_RECOVERY_ENABLED;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_APPLICATION_PRIORITY;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_CLIENT_HEARTBEAT_TIMEOUT_SECS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_CONTAINER_REUSE_NON_LOCAL_FALLBACK_ENABLED;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_LAUNCH_CLUSTER_DEFAULT_CMD_OPTS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_LAUNCH_CLUSTER_DEFAULT_ENV;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_LAUNCH_CMD_OPTS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_LAUNCH_ENV;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_LOG_LEVEL;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_MODIFY_ACLS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_RESOURCE_MEMORY_MB;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_RM_HEARTBEAT_INTERVAL_MS_MAX;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_SLEEP_TIME_BEFORE_EXIT_MILLIS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_STAGING_DIR;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_TASK_MAX_FAILED_ATTEMPTS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_VIEW_ACLS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AM_WEBSERVICE_ENABLE;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_APPLICATION_TAGS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_AUX_URIS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_CANCEL_DELEGATION_TOKENS_ON_COMPLETION;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_CLASSPATH_ADD_HADOOP_CONF;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_CLIENT_JAVA_OPTS_CHECKER_ENABLED;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_CLUSTER_ADDITIONAL_CLASSPATH_PREFIX;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_CONTAINER_MAX_JAVA_HEAP_FRACTION;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_DAG_STATUS_POLLINTERVAL_MS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_HISTORY_LOGGING_SERVICE_CLASS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_IGNORE_LIB_URIS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_LOCAL_MODE;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_QUEUE_NAME;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_SITE_XML;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_GET_TASK_SLEEP_INTERVAL_MS_MAX;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_GET_TASK_SLEEP_INTERVAL_MS_MAX_DEFAULT;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_LAUNCH_CLUSTER_DEFAULT_ENV;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_LAUNCH_CMD_OPTS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_LAUNCH_ENV;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_LOG_LEVEL;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_PROGRESS_STUCK_INTERVAL_MS;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_TASK_SCALE_MEMORY_RESERVE_FRACTION;
import static org.apache.tez.dag.api.TezConfiguration.TEZ_USER_CLASSPATH_FIRST;
import static org.apache.tez.runtime.library.api.TezRuntimeConfiguration.TEZ_RUNTIME_COMPRESS;
import static org.apache.tez.runtime.library.api.TezRuntimeConfiguration.TEZ_RUNTIME_REPORT_PARTITION_STATS;
import static org.apache.tez.runtime.library.api.TezRuntimeConfiguration.TEZ_RUNTIME_SHUFFLE_ENABLE_SSL;
import static org.apache.tez.runtime.library.api.TezRuntimeConfiguration.TEZ_RUNTIME_UNORDERED_OUTPUT_MAX_PER_BUFFER_SIZE_BYTES;
import static org.apache.tez.runtime.library.api.TezRuntimeConfiguration.TEZ_RUNTIME_UNORDERED_PARTITIONED_KVWRITER_BUFFER_MERGE_PERCENT;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.JavaOnNodes;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.cluster.TaskSecrets;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.tez.task.VertexPlan;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.tez.dag.api.TezConfiguration;

/**
 * Makes a session's configuration: Skep's defaults, under {@code tez-site.xml} and the script's
 * settings, under what Skep's own copy of Tez cannot do without.
 */
final class SessionConfiguration {
  /** Idle containers ask for work this often, so the master's load is the same on any cluster. */
  private static final int POLL_MILLIS_PER_NODE = 5;

  private static final String OWN_HISTORY = "org.apache.tez.dag.history.logging.impl.";

  private static final Pattern FOR_SESSION =
      Pattern.compile("(tez(?!\\.task\\.resource)|yarn|fs|dfs|hadoop|ipc|io|net)\\..*");

  private SessionConfiguration() {}

  /** Hadoop's and Tez's site files under the settings, with their secrets. */
  static Configuration site(Settings settings) {
    Configuration configuration = HadoopSettings.configuration(settings);
    Stream.of("HADOOP_CONF_DIR", "TEZ_CONF_DIR")
        .map(System::getenv)
        .filter(Objects::nonNull)
        .map(folder -> new File(folder, TEZ_SITE_XML).getAbsoluteFile())
        .filter(File::exists)
        .forEach(file -> configuration.addResource(new org.apache.hadoop.fs.Path(file.getPath())));
    return configuration;
  }

  /** What the application master and the containers get. It has no secret. */
  static TezConfiguration of(
      Configuration site, Settings settings, Shipment shipment, String folder, int nodes) {
    TezConfiguration tez = new TezConfiguration(false);
    tez.setClassLoader(site.getClassLoader());
    setDefaults(tez, nodes);
    carryOver(tez, site, settings);
    TaskSecrets secrets = new TaskSecrets(site);
    for (Map.Entry<String, String> entry : site) {
      String key = entry.getKey();
      // Tasks get a statement's own settings with it, and a later statement may have reset them.
      boolean ofStatement = settings.get(key) != null && !FOR_SESSION.matcher(key).matches();
      String sites = settings.get(key) == null ? "" : HadoopSettings.get(Settings.EMPTY, key, "");
      if (secrets.isWithheld(key) || (ofStatement && sites.isEmpty())) {
        continue;
      }
      tez.set(key, ofStatement ? sites : entry.getValue());
      if (settings.get(key) != null && !ofStatement) {
        tez.set(VertexPlan.SITE_VALUE + key, sites);
      }
    }
    if (settings.isSet(ClusterSettings.QUEUE)) {
      tez.set(TEZ_QUEUE_NAME, settings.get(ClusterSettings.QUEUE));
    }
    setRequired(tez, folder);
    setLaunch(tez, site, shipment, settings.get(ClusterSettings.NODE_JAVA).strip());
    return tez;
  }

  private static void setDefaults(Configuration tez, int nodes) {
    tez.setInt(
        TEZ_TASK_GET_TASK_SLEEP_INTERVAL_MS_MAX,
        Math.min(
            TEZ_TASK_GET_TASK_SLEEP_INTERVAL_MS_MAX_DEFAULT, POLL_MILLIS_PER_NODE * (nodes + 1)));
    tez.setInt(TEZ_AM_RM_HEARTBEAT_INTERVAL_MS_MAX, 250);
    tez.setInt(TEZ_DAG_STATUS_POLLINTERVAL_MS, 10);
    tez.setInt(TEZ_AM_CLIENT_HEARTBEAT_TIMEOUT_SECS, 30);
    tez.setInt(TEZ_AM_SLEEP_TIME_BEFORE_EXIT_MILLIS, 0);
    // A warm container on another rack is quicker than a new one beside the data.
    tez.setBoolean(TEZ_AM_CONTAINER_REUSE_NON_LOCAL_FALLBACK_ENABLED, true);
    // For the files that name a secured shuffle's keys.
    tez.setBoolean(TEZ_CLASSPATH_ADD_HADOOP_CONF, true);
    tez.set(TEZ_AM_LOG_LEVEL, "WARN");
    tez.set(TEZ_TASK_LOG_LEVEL, "WARN");
    // The master only keeps books, which is not worth the optimizing compiler's time.
    tez.set(TEZ_AM_LAUNCH_CMD_OPTS, "-XX:TieredStopAtLevel=1");
    tez.set(TEZ_TASK_LAUNCH_CMD_OPTS, "");
    tez.setInt(TEZ_CONTAINER_MAX_JAVA_HEAP_FRACTION, -1);
    // Buffers are made as they fill, and hold several of the largest blocks.
    tez.setInt(TEZ_RUNTIME_UNORDERED_OUTPUT_MAX_PER_BUFFER_SIZE_BYTES, 8 << 20);
    tez.setInt(TEZ_RUNTIME_UNORDERED_PARTITIONED_KVWRITER_BUFFER_MERGE_PERCENT, 75);
  }

  /** What a script or a site says of MapReduce jobs holds for the session too. */
  private static void carryOver(Configuration tez, Configuration site, Settings settings) {
    Map.of(
            MRJobConfig.QUEUE_NAME,
            TEZ_QUEUE_NAME,
            MRJobConfig.JOB_TAGS,
            TEZ_APPLICATION_TAGS,
            MRJobConfig.JOB_ACL_VIEW_JOB,
            TEZ_AM_VIEW_ACLS,
            MRJobConfig.JOB_ACL_MODIFY_JOB,
            TEZ_AM_MODIFY_ACLS,
            MRConfig.SHUFFLE_SSL_ENABLED_KEY,
            TEZ_RUNTIME_SHUFFLE_ENABLE_SSL,
            MRJobConfig.MAP_MAX_ATTEMPTS,
            TEZ_AM_TASK_MAX_FAILED_ATTEMPTS)
        .forEach(
            (from, to) ->
                Optional.ofNullable(site.get(from)).ifPresent(value -> tez.set(to, value)));
    // A site's values of these were chosen for MapReduce, but a script's are meant for its job.
    Map.of(
            MRJobConfig.MR_AM_VMEM_MB,
            TEZ_AM_RESOURCE_MEMORY_MB,
            MRJobConfig.TASK_TIMEOUT,
            TEZ_TASK_PROGRESS_STUCK_INTERVAL_MS)
        .forEach(
            (from, to) ->
                Optional.ofNullable(settings.get(from)).ifPresent(value -> tez.set(to, value)));
    String priority =
        settings
            .values()
            .getOrDefault(MRJobConfig.PRIORITY, site.get(MRJobConfig.PRIORITY, ""))
            .strip();
    if (!priority.isEmpty()) {
      tez.setInt(
          TEZ_AM_APPLICATION_PRIORITY,
          priority.matches("-?\\d+")
              ? Integer.parseInt(priority)
              : TypeConverter.toYarnApplicationPriority(priority));
    }
    // A scheduler that started this process with tokens needs them to outlive the session.
    tez.setBoolean(
        TEZ_CANCEL_DELEGATION_TOKENS_ON_COMPLETION,
        System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) == null);
  }

  private static void setRequired(Configuration tez, String folder) {
    tez.set(TEZ_AM_STAGING_DIR, folder);
    tez.setBoolean(TEZ_IGNORE_LIB_URIS, true);
    tez.unset(TEZ_AUX_URIS);
    tez.setBoolean(TEZ_USER_CLASSPATH_FIRST, true);
    tez.setBoolean(TEZ_LOCAL_MODE, false);
    // The client runs a graph again in a new session, which needs no log of the old one.
    tez.setBoolean(DAG_RECOVERY_ENABLED, false);
    tez.setBoolean(TEZ_AM_WEBSERVICE_ENABLE, false);
    tez.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    if (!tez.get(TEZ_HISTORY_LOGGING_SERVICE_CLASS, "").startsWith(OWN_HISTORY)) {
      tez.set(TEZ_HISTORY_LOGGING_SERVICE_CLASS, OWN_HISTORY + "DevNullHistoryLoggingService");
    }
    // It would refuse the collectors of Java 8, which containers ignore.
    tez.setBoolean(TEZ_CLIENT_JAVA_OPTS_CHECKER_ENABLED, false);
    // Skep's own budget is nearly half of the heap, and its blocks are compressed already.
    tez.setDouble(TEZ_TASK_SCALE_MEMORY_RESERVE_FRACTION, 0.75);
    tez.setBoolean(TEZ_RUNTIME_COMPRESS, false);
    tez.set(TEZ_RUNTIME_REPORT_PARTITION_STATS, "none");
  }

  private static void setLaunch(
      Configuration tez, Configuration site, Shipment shipment, String chosenJava) {
    String own = "$PWD/" + Shipment.SKEP_LINK;
    List<String> classPath = new ArrayList<>(List.of(own + "/lib/*"));
    shipment.addedClassPath().forEach(entry -> classPath.add("$PWD/" + entry));
    classPath.addAll(tez.getTrimmedStringCollection(TEZ_CLUSTER_ADDITIONAL_CLASSPATH_PREFIX));
    tez.set(TEZ_CLUSTER_ADDITIONAL_CLASSPATH_PREFIX, String.join(":", classPath));
    tez.set(
        TEZ_AM_LAUNCH_CMD_OPTS,
        ContainerShape.withOwnOptions(
            tez.get(TEZ_AM_LAUNCH_CMD_OPTS), tez.get(TEZ_AM_LAUNCH_CLUSTER_DEFAULT_CMD_OPTS, "")));
    Map.of(TEZ_AM_LAUNCH_ENV, MRJobConfig.MR_AM_ENV, TEZ_TASK_LAUNCH_ENV, MRJobConfig.MAP_ENV)
        .forEach(
            (key, mapReduceKey) -> {
              List<String> variables = new ArrayList<>(shipment.variables(chosenJava));
              String common =
                  key.equals(TEZ_TASK_LAUNCH_ENV) ? site.get(JavaOnNodes.TASK_VARIABLES, "") : "";
              variables.add(JavaOnNodes.demote(tez.get(key, "")));
              variables.add(JavaOnNodes.demote(site.get(mapReduceKey, common)));
              site.getPropsWithPrefix(mapReduceKey + ".")
                  .forEach((name, value) -> variables.add(JavaOnNodes.demote(name + "=" + value)));
              tez.set(key, String.join(",", variables));
            });
    for (String key :
        List.of(TEZ_AM_LAUNCH_CLUSTER_DEFAULT_ENV, TEZ_TASK_LAUNCH_CLUSTER_DEFAULT_ENV)) {
      Optional.ofNullable(tez.get(key))
          .ifPresent(variables -> tez.set(key, JavaOnNodes.demote(variables)));
    }
  }
}
