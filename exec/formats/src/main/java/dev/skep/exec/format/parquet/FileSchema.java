package dev.skep.exec.format.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** The schema of a new file, with the types and the names of groups that Hive would give it. */
final class FileSchema {
  private final List<SchemaElement> elements = new ArrayList<>();
  private final long ticksPerSecond;

  private FileSchema(long ticksPerSecond) {
    this.ticksPerSecond = ticksPerSecond;
  }

  static List<SchemaElement> of(List<Field> columns, ParquetWriteOptions options) {
    FileSchema schema = new FileSchema(options.ticksPerSecond());
    schema.elements.add(new SchemaElement("hive_schema").setNum_children(columns.size()));
    columns.forEach(column -> schema.add(column.name(), column.type(), OPTIONAL));
    return schema.elements;
  }

  /** The fewest bytes that hold every value of a type, with its sign. */
  static int bytesOf(DecimalType type) {
    return BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1;
  }

  private void add(String name, DataType type, FieldRepetitionType repetition) {
    SchemaElement element = new SchemaElement(name).setRepetition_type(repetition);
    elements.add(element);
    if (type instanceof StructType struct) {
      element.setNum_children(struct.fields().size());
      struct.fields().forEach(field -> add(field.name(), field.type(), OPTIONAL));
    } else if (type instanceof ArrayType array) {
      element.setNum_children(1).setConverted_type(ConvertedType.LIST);
      elements.add(new SchemaElement("bag").setRepetition_type(REPEATED).setNum_children(1));
      add("array_element", array.element(), OPTIONAL);
    } else if (type instanceof MapType map) {
      element.setNum_children(1).setConverted_type(ConvertedType.MAP);
      elements.add(new SchemaElement("key_value").setRepetition_type(REPEATED).setNum_children(2));
      add("key", map.key(), REQUIRED);
      add("value", map.value(), OPTIONAL);
    } else if (type instanceof DecimalType decimal) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(bytesOf(decimal));
      element.setConverted_type(ConvertedType.DECIMAL);
      element.setPrecision(decimal.precision()).setScale(decimal.scale());
    } else if (type.isCharacter()) {
      element.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
    } else if (type instanceof PrimitiveType primitive) {
      describe(element, primitive);
    } else {
      throw unsupported(type);
    }
  }

  private void describe(SchemaElement element, PrimitiveType type) {
    switch (type) {
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case TINYINT -> element.setType(Type.INT32).setConverted_type(ConvertedType.INT_8);
      case SMALLINT -> element.setType(Type.INT32).setConverted_type(ConvertedType.INT_16);
      case INT -> element.setType(Type.INT32);
      case BIGINT -> element.setType(Type.INT64);
      case FLOAT -> element.setType(Type.FLOAT);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case BINARY -> element.setType(Type.BYTE_ARRAY);
      case DATE -> element.setType(Type.INT32).setConverted_type(ConvertedType.DATE);
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> {
        element.setType(ticksPerSecond == 0 ? Type.INT96 : Type.INT64);
        if (ticksPerSecond != 0) {
          boolean instant = type == PrimitiveType.TIMESTAMP_LOCAL_ZONE;
          element.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(instant, unit())));
        }
      }
      default -> throw unsupported(type);
    }
  }

  private TimeUnit unit() {
    if (ticksPerSecond == 1_000) {
      return TimeUnit.MILLIS(new MilliSeconds());
    }
    return ticksPerSecond == 1_000_000
        ? TimeUnit.MICROS(new MicroSeconds())
        : TimeUnit.NANOS(new NanoSeconds());
  }

  private static SkepException unsupported(DataType type) {
    return ErrorCode.UNSUPPORTED.raise("the type " + type + " in a Parquet file");
  }
}
