package dev.skep.session.remote;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.permission.RemoteSettings;
import dev.skep.exec.permission.TuningSettings;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Which settings a remote user may change and read. Only those on a list take effect. Scripts also
 * set keys of their own, and Hive's that Skep does not read; those are kept for the user to read
 * back, and reach neither Hadoop nor hooks. So the patterns here only decide who is told "no".
 */
public final class SettingRules {
  private static final int MOST_CHARACTERS = 2_000_000;
  private static final int ENTRY_COST = 100;

  /** What the session's limits rest on, which no permission lets its user change. */
  private static final Pattern LIMITS =
      Pattern.compile(
          "skep\\.(statement|remote|internal|local)\\.|hive\\.conf\\.(restricted|hidden)\\.list"
              + "|hive\\.server2\\.builtin\\.udf\\.");

  private static final Pattern OPERATORS =
      Pattern.compile(
          "(skep|metastore|javax?|datanucleus|fs|hadoop|ssl|iceberg\\.catalog"
              + "|hive\\.(conf|metastore|security|server2|users|zookeeper))\\.");

  private static final Pattern ENGINES =
      Pattern.compile(
          "(hive|mapred|mapreduce|tez|yarn|dfs|io|ipc|net|orc|parquet|avro|iceberg)\\.");

  private static final Pattern NAMES_CODE_OR_FILES =
      Pattern.compile(
          "(?i)(hooks?|listeners?|class(es|name)?|impl|codecs?|env|opts|params|cmd|command|script"
              + "|jars?|files?|file\\.name|archives|ur[il]s?|address|hostname|dir|path|home|prefix"
              + "|keytab|principal|user\\.name|manager)$");

  private static final Pattern PLAIN_VALUE = Pattern.compile("(?i)true|false|-?[\\d.]+[a-z]{0,2}");

  /** Scripts choose among Hive's and Hadoop's own classes, none of which Skep then loads. */
  private static final Pattern FOREIGN_CLASS =
      Pattern.compile("(?!org\\.apache\\.(hadoop|tez)\\.)[a-z][\\w.]*\\.[A-Z][\\w$]*");

  /** More than {@link Secrets} hides from the process's owner. */
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)passwd|passphrase|bindpw|token|credential|[._-]key$|jaas|^javax\\.jdo\\.");

  private static final Pattern SECRET_VALUE =
      Pattern.compile("(?i)://[^/@]*:[^/@]*@|(password|secret|token|key|sig)=");

  private final Settings startup;
  private final Permissions permissions;
  private final Secrets secrets;
  private final Predicate<String> readBySkep;

  public SettingRules(Settings startup, Predicate<String> readBySkep) {
    this.startup = startup;
    this.permissions = Permissions.of(startup);
    this.secrets = Secrets.of(startup);
    this.readBySkep = readBySkep;
  }

  /** Whether a value takes effect or is only kept. Throws if the key is the operator's. */
  public boolean takesEffect(String key, String value) {
    if (LIMITS.matcher(key.trim()).lookingAt()) {
      throw ErrorCode.NOT_ALLOWED.raise("change " + key, "only the operator can");
    } else if (permissions.allow(Permission.SETTINGS)) {
      return true;
    } else if (TuningSettings.include(key, value)
        || RemoteSettings.lists(RemoteSettings.SETTINGS, key, startup)) {
      if (value.contains("${")) {
        // Hadoop would fill it in, from the environment or from a secret setting.
        throw Permissions.refusal(Permission.SETTINGS, "leave a variable in the value of " + key);
      }
      return true;
    } else if (isOperators(key, value)) {
      throw ErrorCode.NOT_ALLOWED.raise(
          "change " + key,
          "it does more than tune a statement, and is not in " + RemoteSettings.SETTINGS.key());
    }
    return false;
  }

  /** Whether the user must not learn the value that a key has now. */
  public boolean hides(String key, String value) {
    return key.startsWith("skep.statement.")
        || (value.equals(startup.get(key))
            && (secrets.isSecret(key)
                || SECRET_KEY.matcher(key).find()
                || SECRET_VALUE.matcher(value).find()));
  }

  /** For a variable of the process, whose name starts with env: or system:. */
  public void checkEnvironment(String name) {
    permissions.require(Permission.ENVIRONMENT, "use the variable " + name);
  }

  /** They lie in the server's heap, outside the memory budget. */
  public void checkRoom(List<Map<String, String>> values) {
    long characters =
        values.stream()
            .flatMap(map -> map.entrySet().stream())
            .mapToLong(entry -> ENTRY_COST + entry.getKey().length() + entry.getValue().length())
            .sum();
    if (characters > MOST_CHARACTERS) {
      throw ErrorCode.LIMIT_EXCEEDED.raise(
          "the size of the session's settings and variables", MOST_CHARACTERS + " characters");
    }
  }

  private boolean isOperators(String key, String value) {
    if (readBySkep.test(key) || secrets.isHidden(key) || OPERATORS.matcher(key).lookingAt()) {
      return true;
    } else if (ENGINES.matcher(key).lookingAt()) {
      return FOREIGN_CLASS.matcher(value).lookingAt()
          || (NAMES_CODE_OR_FILES.matcher(key).find() && !PLAIN_VALUE.matcher(value).matches());
    }
    // A hook of the operator's may read it, and would not see the change.
    return key.contains(".") && startup.get(key) != null;
  }
}
