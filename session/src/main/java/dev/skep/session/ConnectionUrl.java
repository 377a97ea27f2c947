package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.util.HashMap;
import java.util.Map;

/**
 * A JDBC URL in Hive's shape: {@code jdbc:skep:WAREHOUSE[;database=NAME][?SETTINGS][#VARIABLES]} or
 * {@code jdbc:hive2://HOST/DATABASE[;...][?SETTINGS][#VARIABLES]}. Both lists are {@code k=v;k=v}.
 *
 * @param database empty if the URL names none
 */
public record ConnectionUrl(
    String database, Map<String, String> settings, Map<String, String> variables) {
  public static final String SKEP = "jdbc:skep:";
  public static final String HIVE = "jdbc:hive2://";

  public static ConnectionUrl parse(String url) {
    String[] variables = url.split("#", 2);
    String[] settings = variables[0].split("\\?", 2);
    String[] options = settings[0].split(";", 2);
    Map<String, String> values = pairs(settings);
    String database;
    if (url.startsWith(SKEP)) {
      database = pairs(options).getOrDefault("database", "");
      if (options[0].length() > SKEP.length()) {
        values.put("hive.metastore.warehouse.dir", options[0].substring(SKEP.length()));
      }
    } else if (url.startsWith(HIVE)) {
      String[] place = options[0].substring(HIVE.length()).split("/", 2);
      database = place.length < 2 ? "" : place[1];
      if (!place[0].isEmpty()) {
        values.put(
            WarehouseSettings.CATALOG_ELSEWHERE,
            "the HiveServer2 at " + place[0] + " is not contacted and no Metastore is set");
      }
    } else {
      throw ErrorCode.INVALID_SETTING.raise(
          options[0], "the URL", "expected " + SKEP + " or " + HIVE);
    }
    return new ConnectionUrl(database, values, pairs(variables));
  }

  /** The pairs in the second half of a split, if there is one. */
  private static Map<String, String> pairs(String[] halves) {
    Map<String, String> pairs = new HashMap<>();
    for (String pair : halves.length < 2 ? new String[0] : halves[1].split(";")) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        pairs.put(parts[0].replaceFirst("^hive(conf|var):", ""), parts[1]);
      }
    }
    return pairs;
  }
}
