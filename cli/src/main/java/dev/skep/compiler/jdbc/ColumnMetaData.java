package dev.skep.compiler.jdbc;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.List;

/** The target of a {@link ResultSetMetaData}. */
record ColumnMetaData(List<Field> columns) {
  static int sqlType(DataType type) {
    return switch (typeName(type)) {
      case "void" -> Types.NULL;
      case "boolean" -> Types.BOOLEAN;
      case "tinyint" -> Types.TINYINT;
      case "smallint" -> Types.SMALLINT;
      case "int" -> Types.INTEGER;
      case "bigint" -> Types.BIGINT;
      case "float" -> Types.FLOAT;
      case "double" -> Types.DOUBLE;
      case "decimal" -> Types.DECIMAL;
      case "string", "varchar" -> Types.VARCHAR;
      case "char" -> Types.CHAR;
      case "binary" -> Types.BINARY;
      case "date" -> Types.DATE;
      case "timestamp" -> Types.TIMESTAMP;
      case "timestamp with local time zone" -> Types.TIMESTAMP_WITH_TIMEZONE;
      case "array" -> Types.ARRAY;
      case "struct" -> Types.STRUCT;
      case "map" -> Types.JAVA_OBJECT;
      default -> Types.OTHER;
    };
  }

  public int getColumnCount() {
    return columns.size();
  }

  public String getColumnName(int column) {
    return columns.get(column - 1).name();
  }

  public String getColumnLabel(int column) {
    return getColumnName(column);
  }

  public int getColumnType(int column) {
    return sqlType(type(column));
  }

  public String getColumnTypeName(int column) {
    return typeName(type(column));
  }

  public int getPrecision(int column) {
    return type(column) instanceof DecimalType decimal ? decimal.precision() : 0;
  }

  public int getScale(int column) {
    return type(column) instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  public int isNullable(int column) {
    return ResultSetMetaData.columnNullable;
  }

  private DataType type(int column) {
    return columns.get(column - 1).type();
  }

  private static String typeName(DataType type) {
    return type.toString().replaceFirst("[(<].*", "");
  }
}
