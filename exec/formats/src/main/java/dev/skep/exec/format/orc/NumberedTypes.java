package dev.skep.exec.format.orc;

import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.NumberedField.Annotation;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.StringPair;
import org.apache.orc.OrcProto.Type;

/** The types of a new file, with the attributes in which Iceberg keeps what ORC has no word for. */
final class NumberedTypes {
  private NumberedTypes() {}

  static List<Type> of(NumberedSchema schema) {
    List<Type> types = OrcTypes.flatten(new StructType(schema.fields()));
    List<NumberedField> fields = flatten(schema.columns());
    for (int column = 1; column < types.size(); column++) {
      types.set(column, describe(fields.get(column - 1), types.get(column).toBuilder()));
    }
    return types;
  }

  /** In the order of the file's columns. */
  static List<NumberedField> flatten(List<NumberedField> fields) {
    List<NumberedField> all = new ArrayList<>();
    for (NumberedField field : fields) {
      all.add(field);
      all.addAll(flatten(field.children()));
    }
    return all;
  }

  private static Type describe(NumberedField field, Type.Builder out) {
    DataType type = field.type();
    Annotation annotation = field.annotation();
    boolean plain = annotation == Annotation.NONE;
    add(out, "id", field.id());
    add(out, "required", field.required());
    if (type == PrimitiveType.BIGINT) {
      add(out, "long-type", plain ? "LONG" : "TIME");
    } else if (type == PrimitiveType.BINARY) {
      add(out, "binary-type", plain ? "BINARY" : annotation == Annotation.UUID ? "UUID" : "FIXED");
    } else if (type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_ZONE) {
      add(out, "timestamp-unit", plain ? "MICROS" : "NANOS");
    }
    if (annotation == Annotation.FIXED) {
      add(out, "length", field.length());
    }
    return out.build();
  }

  private static void add(Type.Builder type, String key, Object value) {
    type.addAttributes(StringPair.newBuilder().setKey("iceberg." + key).setValue(value.toString()));
  }
}
