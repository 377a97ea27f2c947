package dev.skep.session;

import dev.skep.exec.error.Warning;
import java.util.Map;
import java.util.Optional;

/**
 * Hive's settings that do more than tune, and that Skep does not follow. A script that counts on
 * one is told so.
 */
final class UnheededSettings {
  /** Each with a pattern for the values under which Hive does as Skep does. */
  private static final Map<String, String> HARMLESS =
      Map.ofEntries(
          Map.entry("hive.constraint.notnull.enforce", "true"),
          Map.entry("hive.create.as.external.legacy", "false"),
          Map.entry("hive.default.serde", ".*LazySimpleSerDe"),
          Map.entry("hive.error.on.empty.partition", "false"),
          Map.entry("hive.external.table.purge.default", "false"),
          Map.entry("hive.insert.into.external.tables", "true"),
          Map.entry("hive.mapred.mode", "(?!strict$).*"),
          Map.entry("hive.metastore.filter.hook", ".*DefaultMetaStoreFilterHookImpl"),
          Map.entry("metastore.filter.hook", ".*DefaultMetaStoreFilterHookImpl"),
          Map.entry("hive.output.file.extension", ""),
          Map.entry("hive.security.authorization.enabled", "false"),
          Map.entry("hive.strict.checks.cartesian.product", "false"),
          Map.entry("hive.strict.checks.no.partition.filter", "false"),
          Map.entry("hive.strict.checks.orderby.no.limit", "false"));

  private UnheededSettings() {}

  static Optional<Warning> warning(String key, String value) {
    String harmless = HARMLESS.get(key);
    return harmless == null || value.matches("(?i)" + harmless)
        ? Optional.empty()
        : Optional.of(new Warning("Skep does not follow " + key, 1, value));
  }
}
