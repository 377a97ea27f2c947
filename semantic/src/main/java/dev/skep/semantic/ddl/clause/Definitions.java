package dev.skep.semantic.ddl.clause;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.storage.EffectiveStorage;
import dev.skep.semantic.storage.SparkTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Completes and checks the definition that a CREATE or ALTER arrives at. */
public final class Definitions {
  /** The property that mirrors {@link Table.Kind#EXTERNAL}. */
  public static final String EXTERNAL = "EXTERNAL";

  private Definitions() {}

  /**
   * A table or view made now, by the session's user, with the properties that Hive gives a new one.
   */
  public static Table newTable(Table definition, boolean temporary, Settings settings) {
    if (definition.kind() != Table.Kind.VIEW) {
      AllowedPaths.of(settings).checkNotClosed(definition.storage().location());
    }
    Instant now = Instant.ofEpochSecond(Instant.now().getEpochSecond());
    Map<String, String> properties = new TreeMap<>(Map.of(Table.BUCKETING_VERSION, "2"));
    properties.putAll(definition.properties());
    properties.put("transient_lastDdlTime", Long.toString(now.getEpochSecond()));
    if (definition.kind() == Table.Kind.EXTERNAL) {
      properties.put(EXTERNAL, "TRUE");
    }
    return new Table(
        definition.name(),
        definition.kind(),
        definition.storage(),
        definition.partitionColumns(),
        properties,
        definition.view(),
        List.of(),
        temporary,
        CoreSettings.user(settings),
        now);
  }

  /** The table with the columns that its SerDe gives it, or an error if it cannot be. */
  public static Table check(Table table, Position position, Settings settings) {

    Table checked =
        table.kind() == Table.Kind.VIEW
            ? table
            : table.withStorage(EffectiveStorage.described(table, table.storage(), settings));
    if (checked.storage().columns().isEmpty() && IcebergRecord.Note.NEW.in(table).isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          position, table.name() + " needs a column that is no partition column");
    }
    Set<String> names = new HashSet<>();
    for (TableColumn column : checked.allColumns()) {
      if (!names.add(column.name())) {
        throw ErrorCode.DUPLICATE_COLUMN.at(position, column.name());
      }
    }
    for (TableColumn column : table.partitionColumns()) {
      if (column.type().isNested()) {
        throw ErrorCode.INVALID_TYPE.at(
            position, "the partition column " + column.field() + " is nested");
      }
    }
    checkBuckets(checked.storage(), position);
    return checked;
  }

  /** Refuses a view or a placeholder, for a statement that needs files. */
  public static Table stored(Table table, AstNode statement) {
    if (table.kind() == Table.Kind.VIEW) {
      throw ErrorCode.INVALID_STATEMENT.at(
          statement.position(), table.name() + " is a view, and this statement needs a table");
    }
    SparkTable.checkManageable(table);
    return table;
  }

  private static void checkBuckets(Storage storage, Position position) {
    Bucketing bucketing = storage.bucketing();
    if (bucketing == null) {
      return;
    }
    List<String> used = new ArrayList<>(bucketing.columns());
    bucketing.order().forEach(key -> used.add(key.column()));
    storage.columns().forEach(column -> used.removeIf(column.name()::equals));
    if (!used.isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          position, "the table's buckets need the column " + used.get(0));
    }
  }
}
