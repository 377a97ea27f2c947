package dev.skep.semantic.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.scan.SerDeDescriptor;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.Field;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's storage as one statement finds it. As in Hive, some SerDes are asked for the columns
 * each time, and the catalog's are only their input. What this gives is never stored.
 */
public final class EffectiveStorage {
  private EffectiveStorage() {}

  /** For a scan. A schema that lies in a file is read once, here, so that all tasks agree on it. */
  public static Storage toRead(Table table, Settings settings) {
    Storage stored = SparkTable.toRead(table, settings);
    SerDeDescriptor serDe = SerDeDescriptor.of(stored.format());
    if (!serDe.decidesColumns()) {
      return stored;
    }
    Map<String, String> properties = new HashMap<>(stored.format().properties());
    properties.putAll(serDe.pinnedSchema(table.effectiveFormat(stored), settings));
    Storage storage =
        withSerDeColumns(
            table, stored.withFormat(stored.format().withProperties(properties)), settings);
    checkColumns(table, storage);
    return storage;
  }

  /** The table that an insert fills, or an error if its files would mislead their readers. */
  public static Table toWrite(Table table, Settings settings) {
    SparkTable.checkWritable(table);
    return table.withStorage(toRead(table, settings));
  }

  /** For DESCRIBE and LIKE, and for the catalog. OpenCSVSerde's declared types stand here. */
  public static Storage described(Table table, Storage stored, Settings settings) {
    return SerDeDescriptor.of(stored.format()).replacesDeclaredColumns()
        ? withSerDeColumns(table, stored, settings)
        : stored;
  }

  /** The table to show. One whose columns cannot be found is shown as recorded, to be mended. */
  public static Table toShow(Table table, Settings settings, Warnings warnings) {
    try {
      return table.withStorage(described(table, SparkTable.toRead(table, settings), settings));
    } catch (SkepException e) {
      warnings.add(
          "the columns are shown as recorded, which may not be what the files hold", e::detail);
      return table;
    }
  }

  /**
   * The format of a partition's files, with all properties, in a table that {@link #toRead} gave.
   */
  public static StorageFormat ofPartition(Table table, Storage partition) {
    StorageFormat ofTable = table.effectiveFormat(table.storage());
    return SparkTable.isPlaceholder(table, partition)
        ? ofTable
        : Formats.ofPartition(ofTable, table.effectiveFormat(partition));
  }

  /** The columns that a partition's SerDe starts from. Spark reads all by the table's. */
  public static List<Field> declaredIn(Table table, Storage partition) {
    return (SparkTable.isPlaceholder(table, partition) ? table.storage() : partition).schema();
  }

  private static Storage withSerDeColumns(Table table, Storage storage, Settings settings) {
    Map<String, TableColumn> declared = new HashMap<>();
    storage.columns().forEach(column -> declared.put(column.name(), column));
    StorageFormat format = table.effectiveFormat(storage);
    SerDeDescriptor serDe = SerDeDescriptor.of(format);
    Map<String, String> comments = serDe.comments(format, settings);
    return storage.withColumns(
        serDe.columns(format, storage.schema(), settings).stream()
            .map(
                field ->
                    comments == null
                        ? column(field, declared.get(field.name()))
                        : new TableColumn(field.name(), field.type(), comments.get(field.name())))
            .toList());
  }

  private static TableColumn column(Field field, @Nullable TableColumn declared) {
    if (declared != null && declared.field().equals(field)) {
      return declared;
    }
    return new TableColumn(
        field.name(), field.type(), declared == null ? null : declared.comment());
  }

  /** What DDL checked may no longer hold of a schema that was changed outside it. */
  private static void checkColumns(Table table, Storage storage) {
    Set<String> names = new HashSet<>(table.partitionColumnNames());
    for (TableColumn column : storage.columns()) {
      if (!names.add(column.name())) {
        throw ErrorCode.DUPLICATE_COLUMN.raise(column.name());
      }
    }
    Bucketing bucketing = storage.bucketing();
    if (bucketing != null
        && !(names.containsAll(bucketing.columns())
            && bucketing.order().stream().allMatch(key -> names.contains(key.column())))) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "the schema of " + table.name() + " no longer has the columns of its buckets");
    }
  }
}
