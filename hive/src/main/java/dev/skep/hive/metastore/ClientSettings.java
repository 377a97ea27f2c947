package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.Kerberos;
import dev.skep.exec.storage.Locations;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;

/**
 * The keys of Hive's client. {@link MetastoreConf} reads them, so each has both of its names, and
 * {@code metastore.x} wins over {@code hive.metastore.x}.
 */
final class ClientSettings {
  /** Only a resolver class makes sense of another scheme without a port. */
  private static final Pattern URI =
      Pattern.compile("thrift://[^/\\s]+:\\d+/*|(?!thrift:)\\w+://\\S+");

  private final Settings settings;
  private final Configuration configuration;

  ClientSettings(Settings settings) {
    this.settings = settings;
    this.configuration = HadoopSettings.configuration(settings);
    configuration.setClassLoader(ClientSettings.class.getClassLoader());
    // Hive's client stumbles over a space or a line break after a comma.
    MetastoreConf.setVar(
        configuration,
        ConfVars.THRIFT_URIS,
        Stream.of(uris().split(","))
            .map(String::strip)
            .filter(uri -> !uri.isEmpty())
            .collect(Collectors.joining(",")));
    // Hive's client would load this class, which only its own calls use.
    configuration.unset(ConfVars.FILTER_HOOK.getVarname());
    configuration.unset(ConfVars.FILTER_HOOK.getHiveName());
  }

  Configuration configuration() {
    return configuration;
  }

  /** Whether a client with the other settings would behave alike. */
  boolean matches(Settings other) {
    return ownKeys(settings).equals(ownKeys(other));
  }

  String user() {
    return CoreSettings.user(settings);
  }

  String uris() {
    return text(ConfVars.THRIFT_URIS);
  }

  int batchSize() {
    return Math.max(1, number(ConfVars.BATCH_RETRIEVE_MAX));
  }

  /** How often a call is repeated after its connection broke. */
  int retries() {
    return number(ConfVars.THRIFT_FAILURE_RETRIES);
  }

  Duration retryDelay() {
    return time(ConfVars.CLIENT_CONNECT_RETRY_DELAY);
  }

  /** After how long without a heartbeat the Metastore aborts a transaction. */
  Duration transactionTimeout() {
    return time(ConfVars.TXN_TIMEOUT);
  }

  /** How long a connection is used; zero for ever. */
  Duration lifetime() {
    return time(ConfVars.CLIENT_SOCKET_LIFETIME);
  }

  /**
   * Where Hive puts new databases. The keys describe the catalog hive; others have their own place.
   */
  Optional<String> databaseRoot() {
    if (!Client.catalogIn(configuration).equals(Warehouse.DEFAULT_CATALOG_NAME)) {
      return Optional.empty();
    }
    return Stream.of(ConfVars.WAREHOUSE_EXTERNAL, ConfVars.WAREHOUSE)
        .map(key -> MetastoreConf.getVar(configuration, key, "").strip())
        .filter(folder -> !folder.isEmpty())
        .findFirst()
        .map(folder -> Locations.qualify(folder, settings));
  }

  private String text(ConfVars key) {
    return MetastoreConf.getVar(configuration, key).strip();
  }

  private int number(ConfVars key) {
    return parsed(key, "a number", () -> MetastoreConf.getIntVar(configuration, key));
  }

  private Duration time(ConfVars key) {
    return Duration.ofMillis(
        parsed(
            key,
            "a time such as 5s",
            () -> MetastoreConf.getTimeVar(configuration, key, TimeUnit.MILLISECONDS)));
  }

  /** Refuses by name what Hive's client would fail on while it connects. */
  void check() {
    if (!text(ConfVars.THRIFT_SERVICE_DISCOVERY_MODE).isEmpty()) {
      throw ErrorCode.UNSUPPORTED.raise(
          "finding the Metastore through " + ConfVars.THRIFT_SERVICE_DISCOVERY_MODE.getHiveName());
    }
    if (MetastoreConf.getBoolVar(configuration, ConfVars.USE_THRIFT_SASL)
        && !text(ConfVars.METASTORE_CLIENT_AUTH_MODE).equalsIgnoreCase("PLAIN")
        && !Kerberos.isOn(settings)) {
      throw ErrorCode.INVALID_SETTING.raise(
          "true",
          ConfVars.USE_THRIFT_SASL.getHiveName(),
          "it needs hadoop.security.authentication=kerberos, usually from HADOOP_CONF_DIR");
    }
    for (String uri : uris().split(",")) {
      if (!URI.matcher(uri).matches()) {
        throw ErrorCode.INVALID_SETTING.raise(
            uri, ConfVars.THRIFT_URIS.getHiveName(), "expected thrift://HOST:PORT");
      }
    }
    number(ConfVars.THRIFT_CONNECTION_RETRIES);
    time(ConfVars.CLIENT_CONNECT_RETRY_DELAY);
    time(ConfVars.CLIENT_SOCKET_TIMEOUT);
    time(ConfVars.CLIENT_CONNECTION_TIMEOUT);
  }

  /** A ticket may have run out since the last connection was made. */
  void renewLogin() {
    Kerberos.user(settings);
  }

  private <T> T parsed(ConfVars key, String expected, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      String name =
          configuration.get(key.getVarname()) != null ? key.getVarname() : key.getHiveName();
      throw ErrorCode.INVALID_SETTING
          .raise(configuration.get(name), name, "expected " + expected)
          .causedBy(e);
    }
  }

  private static Map<String, String> ownKeys(Settings settings) {
    Map<String, String> values = new TreeMap<>(settings.values());
    values
        .keySet()
        .removeIf(
            key ->
                !key.startsWith("metastore.")
                    && !key.startsWith("hive.metastore.")
                    && !key.equals(ConfVars.TXN_TIMEOUT.getHiveName()));
    return values;
  }
}
