package dev.skep.hive.value;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.Argument;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.type.VarcharType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.VarcharTypeInfo;

/** Skep's types as Hive describes them, and back. */
public final class Inspectors {
  private Inspectors() {}

  public static TypeInfo typeInfo(DataType type) {
    return TypeInfoUtils.getTypeInfoFromTypeString(type.toString());
  }

  /** Inspects what {@link HiveValues#toWritable} gives. */
  public static ObjectInspector writable(DataType type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(typeInfo(type));
  }

  /** As {@link #writable}, and for a constant one that knows the value. */
  public static ObjectInspector of(Argument argument) {
    ObjectInspector inspector = writable(argument.type());
    return argument.constant()
            && ObjectInspectorUtils.supportsConstantObjectInspector(inspector)
            && argument.type() != PrimitiveType.VOID
        ? ObjectInspectorUtils.getConstantObjectInspector(
            inspector, HiveValues.toWritable(argument.value(), argument.type()))
        : inspector;
  }

  public static DataType type(ObjectInspector inspector) {
    return type(TypeInfoUtils.getTypeInfoFromObjectInspector(inspector));
  }

  public static DataType type(TypeInfo info) {
    if (info instanceof DecimalTypeInfo decimal) {
      return new DecimalType(decimal.precision(), decimal.scale());
    } else if (info instanceof CharTypeInfo text) {
      return new CharType(text.getLength());
    } else if (info instanceof VarcharTypeInfo text) {
      return new VarcharType(text.getLength());
    } else if (info instanceof TimestampLocalTZTypeInfo) {
      return PrimitiveType.TIMESTAMP_LOCAL_ZONE;
    } else if (info instanceof ListTypeInfo list) {
      return new ArrayType(type(list.getListElementTypeInfo()));
    } else if (info instanceof MapTypeInfo map) {
      return new MapType(type(map.getMapKeyTypeInfo()), type(map.getMapValueTypeInfo()));
    } else if (info instanceof StructTypeInfo struct) {
      List<String> names = struct.getAllStructFieldNames();
      return new StructType(
          IntStream.range(0, names.size())
              .mapToObj(
                  i -> new Field(names.get(i), type(struct.getAllStructFieldTypeInfos().get(i))))
              .toList());
    } else if (info instanceof UnionTypeInfo union) {
      return new UnionType(
          union.getAllUnionObjectTypeInfos().stream().map(Inspectors::type).toList());
    }
    return Stream.of(PrimitiveType.values())
        .filter(type -> type.toString().equals(info.getTypeName()))
        .findFirst()
        .orElseThrow(() -> ErrorCode.UNSUPPORTED.raise("the type " + info.getTypeName()));
  }
}
