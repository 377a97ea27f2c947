package dev.skep.exec.cluster;

import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;

/**
 * Keeps secrets out of every file that describes a job. Those that tasks need travel as Hadoop's
 * credentials, which YARN hands only to the job's containers.
 */
public final class TaskSecrets {
  private static final String ALIAS = "skep.setting.";

  private final Configuration configuration;
  private final Secrets secrets;

  /**
   * @param configuration the site files under the session's settings
   */
  public TaskSecrets(Configuration configuration) {
    this.configuration = configuration;
    String list = Secrets.HIDDEN_LIST.key();
    this.secrets = Secrets.of(Settings.EMPTY.with(list, configuration.get(list, "")));
  }

  /** Whether the key must not be written to a job's configuration or plan. */
  public boolean isWithheld(String key) {
    // A database's URL may hold its password, and a keytab is of no use on a node.
    return startsWith(key, "javax.jdo.", "skep.kerberos.")
        || secrets.isHidden(key)
        // The application master reads a container's variables from the configuration.
        || (secrets.isSecret(key) && !key.contains(".env."));
  }

  public Settings removeFrom(Settings settings) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.keySet().removeIf(this::isWithheld);
    return new Settings(values);
  }

  public void addTo(Credentials credentials) {
    for (Map.Entry<String, String> entry : configuration) {
      String key = entry.getKey();
      if (isWithheld(key) && isForTasks(key)) {
        credentials.addSecretKey(
            new Text(ALIAS + key), configuration.get(key).getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  /** The settings that came with a task's credentials. */
  public static Map<String, String> in(Credentials credentials) {
    Map<String, String> values = new HashMap<>();
    credentials
        .getSecretKeyMap()
        .forEach(
            (alias, value) -> {
              if (alias.toString().startsWith(ALIAS)) {
                values.put(
                    alias.toString().substring(ALIAS.length()),
                    new String(value, StandardCharsets.UTF_8));
              }
            });
    return values;
  }

  /** File systems get theirs. Users' functions get what they would under Hive: all not hidden. */
  private boolean isForTasks(String key) {
    return startsWith(key, "fs.", "dfs.")
        || !(secrets.isHidden(key)
            || startsWith(
                key, "javax.jdo.", "hive.", "iceberg.catalog.", "metastore.", "skep.", "yarn."));
  }

  private static boolean startsWith(String key, String... beginnings) {
    return Stream.of(beginnings).anyMatch(key::startsWith);
  }
}
