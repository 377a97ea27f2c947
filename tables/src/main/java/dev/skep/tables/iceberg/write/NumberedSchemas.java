package dev.skep.tables.iceberg.write;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.NumberedField.Annotation;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.tables.iceberg.schema.IcebergTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Puts an Iceberg schema in the terms of Skep's writers. */
final class NumberedSchemas {
  private static final int UUID_BYTES = 16;

  private NumberedSchemas() {}

  static NumberedSchema of(Schema schema, FileFormat format) {
    Map<String, String> metadata = new HashMap<>();
    metadata.put("iceberg.schema", SchemaParser.toJson(schema));
    if (format == FileFormat.AVRO) {
      metadata.put(NumberedSchema.AVRO_SCHEMA, AvroSchemaUtil.convert(schema, "table").toString());
    }
    return new NumberedSchema(fields(schema.columns(), format), metadata);
  }

  /** The type in which a primitive's values reach a writer. */
  static DataType storedType(Type primitive) {
    return switch (primitive.typeId()) {
      case UUID -> PrimitiveType.BINARY;
      case TIME -> PrimitiveType.BIGINT;
      case UNKNOWN, VARIANT, GEOMETRY, GEOGRAPHY ->
          throw ErrorCode.UNSUPPORTED.raise("writing a column of Iceberg's type " + primitive);
      default -> IcebergTypes.toSkep(primitive);
    };
  }

  private static List<NumberedField> fields(List<Types.NestedField> fields, FileFormat format) {
    return fields.stream().map(field -> field(field, format)).toList();
  }

  private static NumberedField field(Types.NestedField field, FileFormat format) {
    Type type = field.type();
    List<NumberedField> children =
        type.isNestedType() ? fields(type.asNestedType().fields(), format) : List.of();
    DataType stored =
        switch (type.typeId()) {
          case STRUCT -> new StructType(children.stream().map(NumberedField::field).toList());
          case LIST -> new ArrayType(children.get(0).type());
          case MAP -> new MapType(children.get(0).type(), children.get(1).type());
          default -> storedType(type);
        };
    Annotation annotation =
        switch (type.typeId()) {
          case UUID -> Annotation.UUID;
          case FIXED -> Annotation.FIXED;
          case TIME -> Annotation.TIME;
          case TIMESTAMP_NANO -> Annotation.NANOS;
          default -> Annotation.NONE;
        };
    int length =
        type instanceof Types.FixedType fixed
            ? fixed.length()
            : annotation == Annotation.UUID ? UUID_BYTES : 0;
    // As in Iceberg's own writer, for readers that make an Avro schema of a Parquet file's.
    String name =
        format == FileFormat.PARQUET
            ? AvroSchemaUtil.makeCompatibleName(field.name())
            : field.name();
    return new NumberedField(
        field.fieldId(), name, stored, field.isRequired(), annotation, length, children);
  }
}
