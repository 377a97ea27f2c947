package dev.skep.exec.tez;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * What is fixed when a Tez session starts. Statements that agree on it can share one.
 *
 * @param user in whose name the session runs
 */
record SessionKey(String user, String queue, Map<String, String> settings) {
  private static final Pattern FIXED =
      Pattern.compile(
          "tez\\.(?!grouping\\.|queue\\.|task\\.resource\\.).*|skep\\.cluster\\..*|hive\\.exec\\.scratchdir"
              + "|fs\\.defaultFS|yarn\\.resourcemanager\\..*|mapreduce\\.job\\.(tags|priority|acl-.*)"
              + "|mapreduce\\.(map\\.maxattempts|task\\.timeout)|map.*\\.env(\\..*)?|yarn\\.app\\.mapreduce\\.am\\.(env|resource).*");

  static SessionKey of(Settings settings) throws IOException {
    Map<String, String> fixed = new HashMap<>(settings.values());
    fixed.keySet().removeIf(FIXED.asMatchPredicate().negate());
    String queue = settings.isSet(ClusterSettings.QUEUE) ? settings.get(ClusterSettings.QUEUE) : "";
    return new SessionKey(UserGroupInformation.getCurrentUser().getUserName(), queue, fixed);
  }
}
