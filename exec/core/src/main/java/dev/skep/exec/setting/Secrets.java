package dev.skep.exec.setting;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which settings hold secrets, and so must not be printed or written to a file. */
public final class Secrets {
  public static final Setting<String> HIDDEN_LIST =
      Setting.text(
          "hive.conf.hidden.list",
          "",
          "Keys, or beginnings of keys, to keep [secret](cluster.md#secrets) besides those on"
              + " Hive's default list.");

  /** Hive's default list, the passwords of LDAP and the standalone Metastore, and Skep's secret. */
  private static final List<String> ALWAYS_HIDDEN =
      List.of(
          "javax.jdo.option.ConnectionPassword",
          "hive.server2.keystore.password",
          "hive.server2.authentication.ldap.bindpw",
          "hive.server2.webui.keystore.password",
          "hive.druid.metadata.password",
          "fs.s3.awsAccessKeyId",
          "fs.s3.awsSecretAccessKey",
          "fs.s3n.awsAccessKeyId",
          "fs.s3n.awsSecretAccessKey",
          "fs.s3a.access.key",
          "fs.s3a.secret.key",
          "fs.s3a.proxy.password",
          "dfs.adls.oauth2.credential",
          "fs.adl.oauth2.credential",
          "fs.azure.account.oauth2.client.secret",
          "hive.zookeeper.ssl.keystore.location",
          "hive.zookeeper.ssl.keystore.password",
          "hive.zookeeper.ssl.truststore.location",
          "hive.zookeeper.ssl.truststore.password",
          "hive.metastore.keystore.password",
          "hive.metastore.truststore.password",
          "metastore.keystore.password",
          "metastore.truststore.password",
          "metastore.dbaccess.ssl.truststore.password",
          "hive.metastore.dbaccess.ssl.",
          "skep.lineage.secret");

  /** Catches what Hive's list misses, such as the keys of one bucket or a session token. */
  private static final Pattern TELLING_NAME =
      Pattern.compile(
          "(?i)password|secret|(access|account)\\.?key|(private|encryption)\\.key$"
              + "|(session|sas|refresh)[.a-z]*\\.token|credential$"
              + "|^iceberg\\.catalog\\..+(token$|\\.header\\.|:token-type:)");

  private final List<String> hidden;

  private Secrets(String hiddenList) {
    Stream<String> listed =
        Stream.of(hiddenList.split(",")).map(String::strip).filter(entry -> !entry.isEmpty());
    this.hidden = Stream.concat(ALWAYS_HIDDEN.stream(), listed).toList();
  }

  public static Secrets of(Settings settings) {
    return new Secrets(settings.get(HIDDEN_LIST));
  }

  /** Whether the key begins with an entry of the hidden list, which is how Hive matches. */
  public boolean isHidden(String key) {
    return hidden.stream().anyMatch(key::startsWith);
  }

  /** Whether the key is hidden, or is named like a secret. */
  public boolean isSecret(String key) {
    return isHidden(key) || TELLING_NAME.matcher(key).find();
  }

  public Settings removeFrom(Settings settings) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.keySet().removeIf(this::isSecret);
    return new Settings(values);
  }
}
