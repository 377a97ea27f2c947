package dev.skep.server.rpc;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TCLIServiceConstants;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeEntry;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.apache.hive.service.rpc.thrift.TTypeQualifierValue;
import org.apache.hive.service.rpc.thrift.TTypeQualifiers;

/** Describes a result's columns. Like Hive, it names a nested type's kind but not its parts. */
final class ThriftSchemas {
  private ThriftSchemas() {}

  static TTableSchema of(List<Field> columns) {
    List<TColumnDesc> described = new ArrayList<>();
    for (Field column : columns) {
      TTypeDesc type = new TTypeDesc(List.of(TTypeEntry.primitiveEntry(entry(column.type()))));
      described.add(new TColumnDesc(column.name(), type, described.size() + 1));
    }
    return new TTableSchema(described);
  }

  private static TPrimitiveTypeEntry entry(DataType type) {
    if (type instanceof DecimalType decimal) {
      return qualified(
          TTypeId.DECIMAL_TYPE,
          Map.of(
              TCLIServiceConstants.PRECISION, TTypeQualifierValue.i32Value(decimal.precision()),
              TCLIServiceConstants.SCALE, TTypeQualifierValue.i32Value(decimal.scale())));
    } else if (type instanceof CharType text) {
      return ofLength(TTypeId.CHAR_TYPE, text.length());
    } else if (type instanceof VarcharType text) {
      return ofLength(TTypeId.VARCHAR_TYPE, text.length());
    } else if (type instanceof ArrayType) {
      return new TPrimitiveTypeEntry(TTypeId.ARRAY_TYPE);
    } else if (type instanceof MapType) {
      return new TPrimitiveTypeEntry(TTypeId.MAP_TYPE);
    } else if (type instanceof StructType) {
      return new TPrimitiveTypeEntry(TTypeId.STRUCT_TYPE);
    } else if (type instanceof UnionType) {
      return new TPrimitiveTypeEntry(TTypeId.UNION_TYPE);
    }
    return new TPrimitiveTypeEntry(
        switch ((PrimitiveType) type) {
          case VOID -> TTypeId.NULL_TYPE;
          case BOOLEAN -> TTypeId.BOOLEAN_TYPE;
          case TINYINT -> TTypeId.TINYINT_TYPE;
          case SMALLINT -> TTypeId.SMALLINT_TYPE;
          case INT -> TTypeId.INT_TYPE;
          case BIGINT -> TTypeId.BIGINT_TYPE;
          case FLOAT -> TTypeId.FLOAT_TYPE;
          case DOUBLE -> TTypeId.DOUBLE_TYPE;
          case STRING -> TTypeId.STRING_TYPE;
          case BINARY -> TTypeId.BINARY_TYPE;
          case DATE -> TTypeId.DATE_TYPE;
          case TIMESTAMP -> TTypeId.TIMESTAMP_TYPE;
          case TIMESTAMP_LOCAL_ZONE -> TTypeId.TIMESTAMPLOCALTZ_TYPE;
          case INTERVAL_YEAR_MONTH -> TTypeId.INTERVAL_YEAR_MONTH_TYPE;
          case INTERVAL_DAY_TIME -> TTypeId.INTERVAL_DAY_TIME_TYPE;
        });
  }

  private static TPrimitiveTypeEntry ofLength(TTypeId id, int length) {
    return qualified(
        id,
        Map.of(
            TCLIServiceConstants.CHARACTER_MAXIMUM_LENGTH, TTypeQualifierValue.i32Value(length)));
  }

  private static TPrimitiveTypeEntry qualified(
      TTypeId id, Map<String, TTypeQualifierValue> qualifiers) {
    TPrimitiveTypeEntry entry = new TPrimitiveTypeEntry(id);
    entry.setTypeQualifiers(new TTypeQualifiers(qualifiers));
    return entry;
  }
}
