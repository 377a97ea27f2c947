package dev.skep.exec.cluster;

import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Reads the {@code JAVA_HOME} that MapReduce's lists of variables may name. */
public final class JavaOnNodes {
  public static final String JAVA_HOME = "JAVA_HOME";

  /** What maps and reduces fall back on. */
  public static final String TASK_VARIABLES = "mapred.child.env";

  public static final List<String> USER_VARIABLES =
      List.of(MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV, MRJobConfig.MR_AM_ENV);

  private static final Pattern ENTRY = Pattern.compile("(^|,)\\s*JAVA_HOME=");

  private JavaOnNodes() {}

  /**
   * Whether the session names a Java for every kind of container. One that the site files name is
   * meant for all jobs, and may well be too old.
   */
  public static boolean isNamed(Settings settings) {
    return !settings.get(ClusterSettings.NODE_JAVA).isBlank()
        || USER_VARIABLES.stream().allMatch(key -> namesJava(settings, key));
  }

  /** Makes a {@code JAVA_HOME} in a list of variables one of the homes to try. */
  public static String demote(String variables) {
    return ENTRY.matcher(variables).replaceAll("$1" + Shipment.NODE_JAVA + "=");
  }

  private static boolean namesJava(Settings settings, String key) {
    String common =
        key.equals(MRJobConfig.MR_AM_ENV) ? "" : settings.values().getOrDefault(TASK_VARIABLES, "");
    return settings.get(key + "." + JAVA_HOME) != null
        || ENTRY.matcher(settings.values().getOrDefault(key, common)).find();
  }
}
