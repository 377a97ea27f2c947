package dev.skep.hive.value;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Decimals;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** Copies values between Skep's boxed forms and Hive's. */
public final class HiveValues {
  private HiveValues() {}

  /** A new object for the inspector that {@link Inspectors#writable} gives. */
  public static @Nullable Object toWritable(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    } else if (type instanceof PrimitiveType primitive) {
      return primitiveToWritable(value, primitive);
    } else if (type instanceof DecimalType) {
      return new HiveDecimalWritable(HiveDecimal.create((BigDecimal) value));
    } else if (type instanceof CharType text) {
      return new HiveCharWritable(new HiveChar(value.toString(), text.length()));
    } else if (type instanceof VarcharType text) {
      return new HiveVarcharWritable(new HiveVarchar(value.toString(), text.length()));
    } else if (type instanceof MapType map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      ((Map<?, ?>) value)
          .forEach(
              (key, entry) ->
                  entries.put(toWritable(key, map.key()), toWritable(entry, map.value())));
      return entries;
    } else if (type instanceof UnionType union) {
      UnionValue chosen = (UnionValue) value;
      return new StandardUnion(
          (byte) chosen.tag(), toWritable(chosen.value(), union.alternatives().get(chosen.tag())));
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (Object element : (List<?>) value) {
      elements.add(
          toWritable(
              element,
              type instanceof ArrayType array
                  ? array.element()
                  : ((StructType) type).fields().get(elements.size()).type()));
    }
    return elements;
  }

  /**
   * As {@link #toWritable}, but for the common types it sets and returns {@code earlier}, which is
   * what this method gave for another value of the type.
   */
  static @Nullable Object toWritable(Object value, DataType type, @Nullable Object earlier) {
    if (earlier instanceof org.apache.hadoop.io.Text writable) {
      Text text = (Text) value;
      writable.set(text.bytes(), text.start(), text.length());
    } else if (earlier instanceof LongWritable writable) {
      writable.set((Long) value);
    } else if (earlier instanceof IntWritable writable) {
      writable.set((Integer) value);
    } else if (earlier instanceof DoubleWritable writable) {
      writable.set((Double) value);
    } else if (earlier instanceof BooleanWritable writable) {
      writable.set((Boolean) value);
    } else if (earlier instanceof DateWritableV2 writable) {
      writable.set((int) Boxing.low(value));
    } else if (earlier instanceof HiveDecimalWritable writable) {
      writable.set(HiveDecimal.create((BigDecimal) value));
    } else {
      return toWritable(value, type);
    }
    return earlier;
  }

  /** The boxed form of what any inspector of the given type describes. */
  public static @Nullable Object fromHive(
      @Nullable Object value, ObjectInspector inspector, DataType type) {
    if (value == null || type == PrimitiveType.VOID) {
      return null;
    } else if (type == PrimitiveType.STRING && value instanceof org.apache.hadoop.io.Text text) {
      return Text.of(text.copyBytes());
    } else if (inspector instanceof PrimitiveObjectInspector primitive) {
      Object java = primitive.getPrimitiveJavaObject(value);
      return java == null ? null : primitiveFromJava(java, type);
    } else if (inspector instanceof UnionObjectInspector union) {
      int tag = union.getTag(value);
      return new UnionValue(
          tag,
          fromHive(
              union.getField(value),
              union.getObjectInspectors().get(tag),
              ((UnionType) type).alternatives().get(tag)));
    } else if (inspector instanceof MapObjectInspector map) {
      return mapFromHive(map.getMap(value), map, (MapType) type);
    } else if (inspector instanceof ListObjectInspector list) {
      List<?> elements = list.getList(value);
      return elements == null
          ? null
          : elements.stream()
              .map(
                  element ->
                      fromHive(
                          element,
                          list.getListElementObjectInspector(),
                          ((ArrayType) type).element()))
              .toList();
    }
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<@Nullable Object> fields = new ArrayList<>();
    for (StructField field : struct.getAllStructFieldRefs()) {
      fields.add(
          fromHive(
              struct.getStructFieldData(value, field),
              field.getFieldObjectInspector(),
              ((StructType) type).fields().get(fields.size()).type()));
    }
    return fields;
  }

  private static @Nullable Object mapFromHive(
      @Nullable Map<?, ?> map, MapObjectInspector inspector, MapType type) {
    if (map == null) {
      return null;
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    map.forEach(
        (key, entry) ->
            entries.put(
                fromHive(key, inspector.getMapKeyObjectInspector(), type.key()),
                fromHive(entry, inspector.getMapValueObjectInspector(), type.value())));
    return entries;
  }

  private static @Nullable Object primitiveToWritable(Object value, PrimitiveType type) {
    return switch (type) {
      case VOID -> null;
      case BOOLEAN -> new BooleanWritable((Boolean) value);
      case TINYINT -> new ByteWritable((Byte) value);
      case SMALLINT -> new ShortWritable((Short) value);
      case INT -> new IntWritable((Integer) value);
      case BIGINT -> new LongWritable((Long) value);
      case FLOAT -> new FloatWritable((Float) value);
      case DOUBLE -> new DoubleWritable((Double) value);
      case STRING -> new org.apache.hadoop.io.Text(((Text) value).toByteArray());
      case BINARY -> new BytesWritable(((Text) value).toByteArray());
      case DATE -> new DateWritableV2((int) Boxing.low(value));
      case TIMESTAMP ->
          new TimestampWritableV2(
              Timestamp.ofEpochSecond(Boxing.high(value), (int) Boxing.low(value)));
      case TIMESTAMP_LOCAL_ZONE ->
          new TimestampLocalTZWritable(
              new TimestampTZ(Boxing.high(value), (int) Boxing.low(value), ZoneId.systemDefault()));
      case INTERVAL_YEAR_MONTH ->
          new HiveIntervalYearMonthWritable(new HiveIntervalYearMonth((int) Boxing.low(value)));
      case INTERVAL_DAY_TIME ->
          new HiveIntervalDayTimeWritable(
              new HiveIntervalDayTime(Boxing.high(value), (int) Boxing.low(value)));
    };
  }

  private static @Nullable Object primitiveFromJava(Object value, DataType type) {
    if (value instanceof HiveDecimal decimal) {
      return Decimals.fit(decimal.bigDecimalValue(), (DecimalType) type);
    } else if (value instanceof HiveChar text) {
      return Text.of(text.getStrippedValue());
    } else if (value instanceof String || value instanceof HiveVarchar) {
      return Text.of(value.toString());
    } else if (value instanceof byte[] bytes) {
      return Text.of(bytes.clone());
    } else if (value instanceof Date date) {
      return Boxing.fromLong(type, date.toEpochDay());
    } else if (value instanceof Timestamp timestamp) {
      return Boxing.fromWide(type, timestamp.toEpochSecond(), timestamp.getNanos());
    } else if (value instanceof TimestampTZ timestamp) {
      return timestamp.toInstant();
    } else if (value instanceof HiveIntervalYearMonth interval) {
      return Boxing.fromLong(type, interval.getTotalMonths());
    } else if (value instanceof HiveIntervalDayTime interval) {
      return Boxing.fromWide(type, interval.getTotalSeconds(), interval.getNanos());
    }
    return value;
  }
}
