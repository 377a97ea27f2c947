package dev.skep.exec.format.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.NumberedField.Annotation;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/** The schema of a new file, with the ids, types and names of groups that Iceberg prescribes. */
final class NumberedElements {
  private static final int INT32_DIGITS = 9;
  private static final int INT64_DIGITS = 18;

  private NumberedElements() {}

  static List<SchemaElement> of(List<NumberedField> columns) {
    List<SchemaElement> elements = new ArrayList<>();
    elements.add(new SchemaElement("table").setNum_children(columns.size()));
    columns.forEach(column -> add(column, elements));
    return elements;
  }

  private static void add(NumberedField field, List<SchemaElement> elements) {
    SchemaElement element = new SchemaElement(field.name()).setField_id(field.id());
    elements.add(element.setRepetition_type(field.required() ? REQUIRED : OPTIONAL));
    if (field.type() instanceof StructType) {
      element.setNum_children(field.children().size());
    } else if (field.type() instanceof ArrayType) {
      element.setNum_children(1).setConverted_type(ConvertedType.LIST);
      element.setLogicalType(LogicalType.LIST(new ListType()));
      elements.add(new SchemaElement("list").setRepetition_type(REPEATED).setNum_children(1));
    } else if (field.type() instanceof MapType) {
      element.setNum_children(1).setConverted_type(ConvertedType.MAP);
      element.setLogicalType(LogicalType.MAP(new org.apache.parquet.format.MapType()));
      elements.add(new SchemaElement("key_value").setRepetition_type(REPEATED).setNum_children(2));
    } else if (field.type() instanceof DecimalType decimal) {
      describe(element, decimal);
    } else {
      describe(element, (PrimitiveType) field.type(), field);
    }
    field.children().forEach(child -> add(child, elements));
  }

  private static void describe(SchemaElement element, DecimalType type) {
    int precision = type.precision();
    if (precision > INT64_DIGITS) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(FileSchema.bytesOf(type));
    } else {
      element.setType(precision > INT32_DIGITS ? Type.INT64 : Type.INT32);
    }
    element.setConverted_type(ConvertedType.DECIMAL).setPrecision(precision).setScale(type.scale());
    element.setLogicalType(
        LogicalType.DECIMAL(new org.apache.parquet.format.DecimalType(type.scale(), precision)));
  }

  private static void describe(SchemaElement element, PrimitiveType type, NumberedField field) {
    Annotation annotation = field.annotation();
    TimeUnit unit =
        annotation == Annotation.NANOS
            ? TimeUnit.NANOS(new NanoSeconds())
            : TimeUnit.MICROS(new MicroSeconds());
    switch (type) {
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case INT -> element.setType(Type.INT32);
      case BIGINT -> element.setType(Type.INT64);
      case FLOAT -> element.setType(Type.FLOAT);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case BINARY -> element.setType(Type.BYTE_ARRAY);
      case STRING ->
          element
              .setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case DATE ->
          element
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> {
        boolean instant = type == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
        element.setType(Type.INT64);
        element.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(instant, unit)));
      }
      default -> throw ErrorCode.UNSUPPORTED.raise("the type " + type + " in an Iceberg file");
    }
    if (annotation == Annotation.TIME) {
      element.setLogicalType(LogicalType.TIME(new TimeType(false, unit)));
    } else if (annotation == Annotation.FIXED || annotation == Annotation.UUID) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(field.length());
    }
    if (annotation == Annotation.UUID) {
      element.setLogicalType(LogicalType.UUID(new UUIDType()));
    }
  }
}
