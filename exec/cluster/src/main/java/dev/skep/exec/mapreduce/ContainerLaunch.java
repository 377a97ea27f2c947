package dev.skep.exec.mapreduce;

import static dev.skep.exec.cluster.JavaOnNodes.JAVA_HOME;
import static dev.skep.exec.cluster.JavaOnNodes.TASK_VARIABLES;
import static dev.skep.exec.cluster.JavaOnNodes.USER_VARIABLES;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.JavaOnNodes;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Writes a {@link Shipment}'s way of starting Java into MapReduce's keys for options, variables and
 * the class path, keeping what the site and the user have put there.
 */
final class ContainerLaunch {
  private static final String TASK_OPTIONS = "mapred.child.java.opts";

  private static final List<String> ADMIN_VARIABLES =
      List.of(MRJobConfig.MAPRED_ADMIN_USER_ENV, MRJobConfig.MR_AM_ADMIN_USER_ENV);

  private ContainerLaunch() {}

  static void configure(Configuration job, Shipment shipment, Settings settings) {
    setOptions(job);
    setVariables(job, shipment, settings.get(ClusterSettings.NODE_JAVA).strip());
    if (!shipment.addedClassPath().isEmpty()) {
      String cluster =
          job.get(
              MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH,
              MRJobConfig.DEFAULT_MAPREDUCE_APPLICATION_CLASSPATH);
      job.set(
          MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH,
          cluster + "," + String.join(",", shipment.addedClassPath()));
    }
  }

  private static void setOptions(Configuration job) {
    // This adds a placeholder to the command, which older nodes leave to the shell.
    job.setBoolean(MRJobConfig.MAPREDUCE_JVM_ADD_OPENS_JAVA_OPT, false);
    String own = String.join(" ", Shipment.jvmOptions());
    String common = job.get(TASK_OPTIONS, "");
    for (String key :
        List.of(
            MRJobConfig.MAP_JAVA_OPTS,
            MRJobConfig.REDUCE_JAVA_OPTS,
            MRJobConfig.MR_AM_COMMAND_OPTS)) {
      job.set(key, own + " " + job.get(key, common));
    }
  }

  private static void setVariables(Configuration job, Shipment shipment, String chosenJava) {
    for (String key : List.of(MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV)) {
      job.setIfUnset(key, job.get(TASK_VARIABLES, ""));
    }
    Stream.concat(USER_VARIABLES.stream(), ADMIN_VARIABLES.stream())
        .forEach(key -> demoteJavaHome(job, key, shipment));
    for (String key : USER_VARIABLES) {
      List<String> variables = shipment.variables(chosenJava);
      if (!job.getTrimmed(key, "").isEmpty()) {
        variables.add(job.getTrimmed(key));
      }
      job.set(key, String.join(",", variables));
    }
  }

  /** Makes a {@code JAVA_HOME} among the key's variables one of the homes to try. */
  private static void demoteJavaHome(Configuration job, String key, Shipment shipment) {
    String variables = job.getTrimmed(key, "");
    String single = key + "." + JAVA_HOME;
    if (job.get(single) != null) {
      variables = JAVA_HOME + "=" + job.get(single) + (variables.isEmpty() ? "" : "," + variables);
      // Merely unset, it would come back from the site files of the application master's node.
      if (USER_VARIABLES.contains(key)) {
        job.set(single, shipment.environment().get(JAVA_HOME));
      } else {
        job.unset(single);
      }
    }
    if (!variables.isEmpty()) {
      job.set(key, JavaOnNodes.demote(variables));
    }
  }
}
