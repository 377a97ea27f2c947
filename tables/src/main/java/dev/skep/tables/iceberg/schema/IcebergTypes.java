package dev.skep.tables.iceberg.schema;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.semantic.catalog.TableColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Iceberg's types as Hive shows them. A uuid and a time of day are strings. */
public final class IcebergTypes {
  private IcebergTypes() {}

  public static List<TableColumn> columns(Schema schema) {
    List<Field> fields = fields(schema.asStruct());
    List<TableColumn> columns = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      columns.add(
          new TableColumn(
              fields.get(i).name(), fields.get(i).type(), schema.columns().get(i).doc()));
    }
    return columns;
  }

  /** Fields are named in lower case. */
  public static DataType toSkep(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> PrimitiveType.BOOLEAN;
      case INTEGER -> PrimitiveType.INT;
      case LONG -> PrimitiveType.BIGINT;
      case FLOAT -> PrimitiveType.FLOAT;
      case DOUBLE -> PrimitiveType.DOUBLE;
      case DATE -> PrimitiveType.DATE;
      case TIMESTAMP, TIMESTAMP_NANO ->
          hasZone(type) ? PrimitiveType.TIMESTAMP_LOCAL_ZONE : PrimitiveType.TIMESTAMP;
      case STRING, UUID, TIME -> PrimitiveType.STRING;
      case FIXED, BINARY -> PrimitiveType.BINARY;
      case DECIMAL ->
          new DecimalType(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case STRUCT -> new StructType(fields(type.asStructType()));
      case LIST -> new ArrayType(toSkep(type.asListType().elementType()));
      case MAP ->
          new MapType(toSkep(type.asMapType().keyType()), toSkep(type.asMapType().valueType()));
      case UNKNOWN -> PrimitiveType.VOID;
      case GEOMETRY, GEOGRAPHY, VARIANT ->
          throw ErrorCode.UNSUPPORTED.raise("Iceberg's type " + type);
    };
  }

  /** Whether a timestamp, of either precision, is an instant. */
  public static boolean hasZone(Type type) {
    return type.equals(Types.TimestampType.withZone())
        || type.equals(Types.TimestampNanoType.withZone());
  }

  /** Every column is optional. A new table or column gets other ids than these. */
  public static Schema schema(List<TableColumn> columns) {
    AtomicInteger ids = new AtomicInteger();
    List<NestedField> fields = new ArrayList<>();
    for (TableColumn column : columns) {
      fields.add(
          NestedField.optional(
              ids.incrementAndGet(),
              column.name(),
              toIceberg(column.type(), ids),
              column.comment()));
    }
    return new Schema(fields);
  }

  public static Type toIceberg(DataType type) {
    return toIceberg(type, new AtomicInteger());
  }

  private static Type toIceberg(DataType type, AtomicInteger ids) {
    if (type instanceof DecimalType decimal) {
      return Types.DecimalType.of(decimal.precision(), decimal.scale());
    } else if (type instanceof ArrayType array) {
      return Types.ListType.ofOptional(ids.incrementAndGet(), toIceberg(array.element(), ids));
    } else if (type instanceof MapType map) {
      return Types.MapType.ofOptional(
          ids.incrementAndGet(),
          ids.incrementAndGet(),
          toIceberg(map.key(), ids),
          toIceberg(map.value(), ids));
    } else if (type instanceof StructType struct) {
      List<NestedField> fields = new ArrayList<>();
      for (Field field : struct.fields()) {
        fields.add(
            NestedField.optional(
                ids.incrementAndGet(), field.name(), toIceberg(field.type(), ids)));
      }
      return Types.StructType.of(fields);
    } else if (type.isCharacter()) {
      return Types.StringType.get();
    }
    return switch (type instanceof PrimitiveType primitive ? primitive : PrimitiveType.VOID) {
      case BOOLEAN -> Types.BooleanType.get();
      case TINYINT, SMALLINT, INT -> Types.IntegerType.get();
      case BIGINT -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case STRING -> Types.StringType.get();
      case BINARY -> Types.BinaryType.get();
      case DATE -> Types.DateType.get();
      case TIMESTAMP -> Types.TimestampType.withoutZone();
      case TIMESTAMP_LOCAL_ZONE -> Types.TimestampType.withZone();
      case VOID, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
          throw ErrorCode.UNSUPPORTED.raise("the type " + type + " in an Iceberg table");
    };
  }

  private static List<Field> fields(Types.StructType struct) {
    Set<String> names = new HashSet<>();
    List<Field> fields = new ArrayList<>();
    for (NestedField field : struct.fields()) {
      String name = field.name().toLowerCase(Locale.ROOT);
      if (!names.add(name)) {
        throw ErrorCode.UNSUPPORTED.raise(
            "an Iceberg table with two columns that differ only in letter case (" + name + ")");
      }
      fields.add(new Field(name, toSkep(field.type())));
    }
    return fields;
  }
}
