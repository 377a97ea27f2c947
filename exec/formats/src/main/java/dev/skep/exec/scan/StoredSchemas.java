package dev.skep.exec.scan;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.columnar.FieldNames;
import dev.skep.exec.format.columnar.TableSettings;
import dev.skep.exec.format.orc.OrcSettings;
import dev.skep.exec.format.parquet.ParquetSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds the columns that a file declares against those by which it is read. */
public final class StoredSchemas {
  private final boolean nestedByPosition;
  private final Warnings warnings;

  private StoredSchemas(boolean nestedByPosition, Warnings warnings) {
    this.nestedByPosition = nestedByPosition;
    this.warnings = warnings;
  }

  /**
   * Reports as dropped what {@code schema} has no room for. Where that depends on the values, as
   * with an int read as smallint, the reader does so.
   */
  public static void checkHeld(
      FileEntry file, StorageFormat storage, List<Field> schema, TaskContext context) {
    Settings settings = TableSettings.of(storage, context.settings());
    FormatDescriptor format = FormatDescriptor.ofInput(storage);
    if (format == FormatDescriptor.AVRO || format.has(FormatDescriptor.Trait.COLUMNAR)) {
      List<Field> stored = Formats.of(storage).schemaOf(file, context);
      boolean byPosition =
          format == FormatDescriptor.ORC
              ? settings.get(OrcSettings.BY_POSITION)
                  || stored.stream().allMatch(field -> field.name().startsWith("_col"))
              : format == FormatDescriptor.PARQUET && settings.get(ParquetSettings.BY_POSITION);
      new StoredSchemas(byPosition && format == FormatDescriptor.PARQUET, context.warnings())
          .fields("", stored, schema, byPosition);
    }
  }

  private void fields(String prefix, List<Field> stored, List<Field> declared, boolean inOrder) {
    FieldNames names = new FieldNames(declared.stream().map(Field::name).toList());
    Set<Integer> taken = new HashSet<>();
    for (int i = 0; i < stored.size(); i++) {
      String path = prefix + stored.get(i).name();
      int match = inOrder ? i : names.indexOf(stored.get(i).name());
      if (match < 0 || match >= declared.size() || !taken.add(match)) {
        warnings.dropped("columns that the table does not declare were ignored", () -> path);
      } else {
        type(path, stored.get(i).type(), declared.get(match).type());
      }
    }
  }

  private void type(String path, DataType stored, DataType declared) {
    if (stored instanceof StructType from && declared instanceof StructType to) {
      fields(path + ".", from.fields(), to.fields(), nestedByPosition);
    } else if (stored instanceof ArrayType from && declared instanceof ArrayType to) {
      type(path, from.element(), to.element());
    } else if (stored instanceof MapType from && declared instanceof MapType to) {
      type(path, from.key(), to.key());
      type(path, from.value(), to.value());
    } else if (stored instanceof UnionType from
        && declared instanceof UnionType to
        && from.alternatives().size() <= to.alternatives().size()) {
      for (int i = 0; i < from.alternatives().size(); i++) {
        type(path, from.alternatives().get(i), to.alternatives().get(i));
      }
    } else if (!holds(declared, stored)) {
      warnings.dropped(
          "values were converted to the table's type",
          () -> "%s is stored as %s, and declared as %s".formatted(path, stored, declared));
    }
  }

  private static boolean holds(DataType declared, DataType stored) {
    if (stored instanceof DecimalType from && declared instanceof DecimalType to) {
      return from.scale() <= to.scale();
    } else if (stored.isIntegral()) {
      return declared.isIntegral()
          || declared instanceof DecimalType
          || declared == PrimitiveType.STRING
          || (declared == PrimitiveType.DOUBLE && stored != PrimitiveType.BIGINT);
    }
    return stored.equals(declared)
        || stored == PrimitiveType.VOID
        || (stored == PrimitiveType.FLOAT && declared == PrimitiveType.DOUBLE)
        || (stored.layout() == Layout.BYTES && declared.layout() == Layout.BYTES)
        || (isTimestamp(stored) && isTimestamp(declared));
  }

  private static boolean isTimestamp(DataType type) {
    return type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
  }
}
