package dev.skep.tables.iceberg.write;

import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import dev.skep.tables.iceberg.schema.IcebergValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.UUIDUtil;

/**
 * A field with one value in each row: a column, or a field of structs. Only these have metrics, and
 * only these can partition or order a table.
 *
 * @param path the column's index, and then the field's in each struct
 */
record PrimitiveField(int id, Type type, List<Integer> path) implements Serializable {
  static List<PrimitiveField> allOf(Schema schema) {
    List<PrimitiveField> all = new ArrayList<>();
    collect(schema.asStruct(), List.of(), all);
    return all;
  }

  private static void collect(
      Types.StructType struct, List<Integer> above, List<PrimitiveField> all) {
    for (int i = 0; i < struct.fields().size(); i++) {
      Types.NestedField field = struct.fields().get(i);
      List<Integer> path = new ArrayList<>(above);
      path.add(i);
      if (field.type().isStructType()) {
        collect(field.type().asStructType(), path, all);
      } else if (field.type().isPrimitiveType()) {
        all.add(new PrimitiveField(field.fieldId(), field.type(), List.copyOf(path)));
      }
    }
  }

  /** Its values among rows of {@link StorableRows}. */
  Vector in(Batch rows) {
    Vector column = rows.column(path.get(0));
    if (path.size() == 1) {
      return column;
    }
    Vector values = Vector.of(NumberedSchemas.storedType(type), rows.size());
    for (int row = 0; row < rows.size(); row++) {
      Object value = column.get(row);
      for (int depth = 1; depth < path.size() && value != null; depth++) {
        value = ((List<?>) value).get(path.get(depth));
      }
      values.set(row, value);
    }
    return values;
  }

  /** One of those values, as Iceberg's library takes it. */
  Object toIceberg(Object stored) {
    return switch (type.typeId()) {
      case UUID -> UUIDUtil.convert(((Text) stored).toByteArray());
      case TIME -> stored;
      default -> Objects.requireNonNull(IcebergValues.toIceberg(type, stored));
    };
  }
}
