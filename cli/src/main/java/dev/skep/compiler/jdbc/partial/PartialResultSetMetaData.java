package dev.skep.compiler.jdbc.partial;

import static dev.skep.compiler.jdbc.partial.Refusals.unsupported;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** The methods of {@link ResultSetMetaData} that the driver refuses. */
public interface PartialResultSetMetaData extends ResultSetMetaData, PlainWrapper {
  @Override
  default String getCatalogName(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.getCatalogName");
  }

  @Override
  default String getColumnClassName(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.getColumnClassName");
  }

  @Override
  default String getSchemaName(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.getSchemaName");
  }

  @Override
  default String getTableName(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.getTableName");
  }

  @Override
  default boolean isAutoIncrement(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isAutoIncrement");
  }

  @Override
  default boolean isCaseSensitive(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isCaseSensitive");
  }

  @Override
  default boolean isCurrency(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isCurrency");
  }

  @Override
  default boolean isDefinitelyWritable(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isDefinitelyWritable");
  }

  @Override
  default boolean isReadOnly(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isReadOnly");
  }

  @Override
  default boolean isSearchable(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isSearchable");
  }

  @Override
  default boolean isSigned(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isSigned");
  }

  @Override
  default boolean isWritable(int column) throws SQLException {
    throw unsupported("ResultSetMetaData.isWritable");
  }
}
