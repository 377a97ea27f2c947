package dev.skep.tables.iceberg.write;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.tables.iceberg.schema.IcebergValues;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * A field of a partitioning or of a sort order. Iceberg's library computes the transform.
 *
 * @param function null for the identity
 */
record TransformedField(
    PrimitiveField source,
    @Nullable SerializableFunction<Object, @Nullable Object> function,
    Type result)
    implements Serializable {

  @SuppressWarnings("unchecked") // A spec holds only transforms that take their source's type.
  static TransformedField of(Schema schema, int sourceId, Transform<?, ?> transform) {
    if (transform instanceof UnknownTransform) {
      throw ErrorCode.UNSUPPORTED.raise("writing a table with the transform " + transform);
    }
    PrimitiveField source =
        PrimitiveField.allOf(schema).stream()
            .filter(field -> field.id() == sourceId)
            .findFirst()
            .orElseThrow(
                () -> ErrorCode.UNSUPPORTED.raise("writing a table ordered by a dropped column"));
    Type type = source.type();
    return new TransformedField(
        source,
        transform.isIdentity()
            ? null
            : ((Transform<Object, @Nullable Object>) transform).bind(type),
        transform.getResultType(type));
  }

  /** The fields of a spec, but for those that are always NULL because they were dropped. */
  static List<TransformedField> of(Schema schema, PartitionSpec spec) {
    return spec.fields().stream()
        .filter(field -> !field.transform().isVoid())
        .map(field -> of(schema, field.sourceId(), field.transform()))
        .toList();
  }

  static Vector[] keys(List<TransformedField> fields, Batch rows) {
    Vector[] keys = new Vector[fields.size()];
    Arrays.setAll(keys, i -> fields.get(i).keys(rows));
    return keys;
  }

  DataType keyType() {
    return NumberedSchemas.storedType(result);
  }

  /** The transform's result for each of some rows of {@link StorableRows}. */
  Vector keys(Batch rows) {
    Vector values = source.in(rows);
    if (function == null) {
      return values;
    }
    Vector keys = Vector.of(keyType(), rows.size());
    for (int row = 0; row < rows.size(); row++) {
      Object key = apply(values.get(row));
      if (key instanceof Integer || key instanceof Long) {
        ((LongVector) keys).values[row] = ((Number) key).longValue();
      } else {
        keys.set(row, key == null ? null : IcebergValues.toSkep(result, key));
      }
    }
    return keys;
  }

  /** The result as Iceberg's library takes it. */
  @Nullable Object apply(@Nullable Object stored) {
    if (stored == null) {
      return null;
    }
    Object value = source.toIceberg(stored);
    return function == null ? value : function.apply(value);
  }
}
