package dev.skep.semantic.ddl.clause;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Table;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Hive's rules for which tables are, or may become, transactional. */
public final class TransactionalRules {
  private static final String TRANSACTIONAL = "transactional";
  private static final String PROPERTIES = "transactional_properties";

  private static final String FULL = "default";
  private static final String INSERT_ONLY = "insert_only";

  private TransactionalRules() {}

  /** A new table, made transactional if its statement's keywords or the settings ask for that. */
  public static Table created(Table table, AstNode statement, Settings settings) {
    Position position = statement.child(0).position();
    Map<String, String> properties = normalized(table.properties());
    if (properties.containsKey(PROPERTIES) && !properties.containsKey(TRANSACTIONAL)) {
      throw invalid(table, position, "cannot have " + PROPERTIES + " without " + TRANSACTIONAL);
    }
    // Hive cannot use a transactional table without these settings, so MANAGED then means plain.
    boolean hasTransactions =
        Boolean.parseBoolean(settings.values().get("hive.support.concurrency"))
            && settings
                .values()
                .getOrDefault("hive.txn.manager", "")
                .strip()
                .endsWith(".DbTxnManager");
    boolean asked =
        statement.has(AstKind.KW_TRANSACTIONAL)
            || (statement.has(AstKind.KW_MANAGED) && hasTransactions);
    boolean byDefault =
        !table.temporary()
            && table.kind() == Table.Kind.MANAGED
            && !Boolean.parseBoolean(settings.values().get("hive.create.as.external.legacy"));
    boolean full =
        asked || (byDefault && hasTransactions && settings.get(DdlSettings.CREATE_AS_ACID));
    if (!properties.containsKey(TRANSACTIONAL)) {
      if (full && isOrc(table) && !isSorted(table)) {
        properties.putAll(Map.of(TRANSACTIONAL, "true", PROPERTIES, FULL));
      } else if (asked || (byDefault && settings.get(DdlSettings.CREATE_AS_INSERT_ONLY))) {
        properties.putAll(Map.of(TRANSACTIONAL, "true", PROPERTIES, INSERT_ONLY));
      }
    } else if (properties.get(TRANSACTIONAL).equals("false")) {
      properties.keySet().removeAll(Set.of(TRANSACTIONAL, PROPERTIES));
    }
    return complete(table, properties, position);
  }

  /** A table after an ALTER, which may make it transactional or full ACID, but never less. */
  public static Table altered(Table before, Table after, Position position) {
    Map<String, String> properties = normalized(after.properties());
    if (before.isTransactional()
        ? isAlike(before, after)
        : !Boolean.parseBoolean(properties.get(TRANSACTIONAL))) {
      return after;
    } else if (!Boolean.parseBoolean(properties.get(TRANSACTIONAL))) {
      throw invalid(before, position, "is transactional, and that cannot be unset");
    } else if (before.isTransactional()) {
      String kind = properties.getOrDefault(PROPERTIES, "");
      if (before.isInsertOnly() ? kind.isEmpty() : kind.equals(INSERT_ONLY)) {
        throw invalid(before, position, "cannot have its " + PROPERTIES + " altered in this way");
      }
    }
    return complete(after, properties, position);
  }

  /** Those that make another table transactional in the same way. */
  public static Map<String, String> propertiesOf(Table table) {
    return Map.of(TRANSACTIONAL, "true", PROPERTIES, table.isInsertOnly() ? INSERT_ONLY : FULL);
  }

  private static Table complete(
      Table definition, Map<String, String> properties, Position position) {
    String transactional = properties.get(TRANSACTIONAL);
    if (transactional == null) {
      return definition.withProperties(properties);
    }
    String kind = properties.computeIfAbsent(PROPERTIES, key -> FULL);
    Table table = definition.withProperties(properties);
    if (!transactional.equals("true")) {
      throw invalid(table, position, "cannot have " + TRANSACTIONAL + "='" + transactional + "'");
    } else if (!kind.equals(FULL) && !kind.equals(INSERT_ONLY)) {
      throw invalid(
          table,
          position,
          "needs " + PROPERTIES + " of 'default' or 'insert_only', not '" + kind + "'");
    } else if (table.kind() != Table.Kind.MANAGED) {
      throw invalid(table, position, "cannot be transactional, because it is not a managed table");
    } else if (kind.equals(FULL) && !isOrc(table)) {
      throw invalid(
          table,
          position,
          "must be stored as ORC to be full ACID; other formats can have '"
              + PROPERTIES
              + "'='insert_only'");
    } else if (kind.equals(FULL) && isSorted(table)) {
      throw invalid(table, position, "cannot be full ACID, because it is sorted");
    }
    return table;
  }

  /** A table that an older Hive made need not meet today's rules, as long as it stays as it is. */
  private static boolean isAlike(Table before, Table after) {
    Map<String, String> old = normalized(before.properties());
    Map<String, String> now = normalized(after.properties());
    return Stream.of(TRANSACTIONAL, PROPERTIES)
            .allMatch(key -> Objects.equals(old.get(key), now.get(key)))
        && before.kind() == after.kind()
        && isOrc(before) == isOrc(after)
        && isSorted(before) == isSorted(after);
  }

  /** Hive takes the two properties in any letter case. */
  private static Map<String, String> normalized(Map<String, String> written) {
    Map<String, String> properties = new TreeMap<>(written);
    written.forEach(
        (key, value) -> {
          String lower = key.toLowerCase(Locale.ROOT);
          boolean known = lower.equals(TRANSACTIONAL) || lower.equals(PROPERTIES);
          if (known && (!key.equals(lower) || value.equals(properties.get(lower)))) {
            properties.remove(key);
            properties.put(lower, value.strip().toLowerCase(Locale.ROOT));
          }
        });
    return properties;
  }

  private static boolean isOrc(Table table) {
    StorageFormat format = table.storage().format();
    return FormatDescriptor.ofInput(format) == FormatDescriptor.ORC
        && FormatDescriptor.ofOutput(format) == FormatDescriptor.ORC;
  }

  private static boolean isSorted(Table table) {
    Bucketing bucketing = table.storage().bucketing();
    return bucketing != null && !bucketing.order().isEmpty();
  }

  private static SkepException invalid(Table table, Position position, String what) {
    return ErrorCode.INVALID_STATEMENT.at(position, table.name() + " " + what);
  }
}
