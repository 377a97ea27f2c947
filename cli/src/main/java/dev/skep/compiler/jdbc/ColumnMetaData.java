package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialResultSetMetaData;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** A result's columns. */
record ColumnMetaData(List<Field> columns) implements PartialResultSetMetaData {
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

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return field(column).name();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return getColumnName(column);
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return sqlType(type(column));
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return typeName(type(column));
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column) instanceof DecimalType decimal ? decimal.precision() : 0;
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column) instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  @Override
  public int isNullable(int column) {
    return ResultSetMetaData.columnNullable;
  }

  private DataType type(int column) throws SQLException {
    return field(column).type();
  }

  private Field field(int column) throws SQLException {
    SqlErrors.checkColumn(column, columns);
    return columns.get(column - 1);
  }

  private static String typeName(DataType type) {
    return type.toString().replaceFirst("[(<].*", "");
  }
}
