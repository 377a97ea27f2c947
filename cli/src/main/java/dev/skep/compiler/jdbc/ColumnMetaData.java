package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialResultSetMetaData;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.session.client.JdbcType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;

/** A result's columns. */
record ColumnMetaData(List<Field> columns) implements PartialResultSetMetaData {
  /** As HiveServer2 does, but that a local time zone has JDBC's own type. */
  static JdbcType describe(DataType type) {
    JdbcType hives = JdbcType.of(type);
    return type == PrimitiveType.TIMESTAMP_LOCAL_ZONE
        ? new JdbcType(hives.name(), Types.TIMESTAMP_WITH_TIMEZONE, hives.precision(), null)
        : hives;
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
    return describe(type(column)).sqlType();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return describe(type(column)).name().toLowerCase(Locale.ROOT);
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return describe(type(column)).displaySize();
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
}
