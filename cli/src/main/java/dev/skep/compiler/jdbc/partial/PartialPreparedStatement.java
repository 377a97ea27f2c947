package dev.skep.compiler.jdbc.partial;

import static dev.skep.compiler.jdbc.partial.Refusals.unsupported;

import java.io.InputStream;
import java.io.Reader;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;

/** The methods of {@link PreparedStatement} that the driver refuses. */
public interface PartialPreparedStatement extends PreparedStatement, PartialStatement {
  @Override
  default ResultSetMetaData getMetaData() throws SQLException {
    throw unsupported("PreparedStatement.getMetaData");
  }

  @Override
  default ParameterMetaData getParameterMetaData() throws SQLException {
    throw unsupported("PreparedStatement.getParameterMetaData");
  }

  @Override
  default void setArray(int index, Array value) throws SQLException {
    throw unsupported("PreparedStatement.setArray");
  }

  @Override
  default void setAsciiStream(int index, InputStream stream, int length) throws SQLException {
    throw unsupported("PreparedStatement.setAsciiStream");
  }

  @Override
  default void setAsciiStream(int index, InputStream stream, long length) throws SQLException {
    throw unsupported("PreparedStatement.setAsciiStream");
  }

  @Override
  default void setAsciiStream(int index, InputStream stream) throws SQLException {
    throw unsupported("PreparedStatement.setAsciiStream");
  }

  @Override
  default void setBinaryStream(int index, InputStream stream, int length) throws SQLException {
    throw unsupported("PreparedStatement.setBinaryStream");
  }

  @Override
  default void setBinaryStream(int index, InputStream stream, long length) throws SQLException {
    throw unsupported("PreparedStatement.setBinaryStream");
  }

  @Override
  default void setBinaryStream(int index, InputStream stream) throws SQLException {
    throw unsupported("PreparedStatement.setBinaryStream");
  }

  @Override
  default void setBlob(int index, Blob value) throws SQLException {
    throw unsupported("PreparedStatement.setBlob");
  }

  @Override
  default void setBlob(int index, InputStream stream, long length) throws SQLException {
    throw unsupported("PreparedStatement.setBlob");
  }

  @Override
  default void setBlob(int index, InputStream stream) throws SQLException {
    throw unsupported("PreparedStatement.setBlob");
  }

  @Override
  default void setCharacterStream(int index, Reader reader, int length) throws SQLException {
    throw unsupported("PreparedStatement.setCharacterStream");
  }

  @Override
  default void setCharacterStream(int index, Reader reader, long length) throws SQLException {
    throw unsupported("PreparedStatement.setCharacterStream");
  }

  @Override
  default void setCharacterStream(int index, Reader reader) throws SQLException {
    throw unsupported("PreparedStatement.setCharacterStream");
  }

  @Override
  default void setClob(int index, Clob value) throws SQLException {
    throw unsupported("PreparedStatement.setClob");
  }

  @Override
  default void setClob(int index, Reader reader, long length) throws SQLException {
    throw unsupported("PreparedStatement.setClob");
  }

  @Override
  default void setClob(int index, Reader reader) throws SQLException {
    throw unsupported("PreparedStatement.setClob");
  }

  @Override
  default void setDate(int index, Date value, Calendar calendar) throws SQLException {
    throw unsupported("PreparedStatement.setDate");
  }

  @Override
  default void setNCharacterStream(int index, Reader reader, long length) throws SQLException {
    throw unsupported("PreparedStatement.setNCharacterStream");
  }

  @Override
  default void setNCharacterStream(int index, Reader reader) throws SQLException {
    throw unsupported("PreparedStatement.setNCharacterStream");
  }

  @Override
  default void setNClob(int index, NClob value) throws SQLException {
    throw unsupported("PreparedStatement.setNClob");
  }

  @Override
  default void setNClob(int index, Reader reader, long length) throws SQLException {
    throw unsupported("PreparedStatement.setNClob");
  }

  @Override
  default void setNClob(int index, Reader reader) throws SQLException {
    throw unsupported("PreparedStatement.setNClob");
  }

  @Override
  default void setNString(int index, String value) throws SQLException {
    throw unsupported("PreparedStatement.setNString");
  }

  @Override
  default void setNull(int index, int type, String typeName) throws SQLException {
    throw unsupported("PreparedStatement.setNull");
  }

  @Override
  default void setObject(int index, Object value, int type) throws SQLException {
    throw unsupported("PreparedStatement.setObject");
  }

  @Override
  default void setObject(int index, Object value, int type, int scale) throws SQLException {
    throw unsupported("PreparedStatement.setObject");
  }

  @Override
  default void setObject(int index, Object value, SQLType type, int scale) throws SQLException {
    throw unsupported("PreparedStatement.setObject");
  }

  @Override
  default void setObject(int index, Object value, SQLType type) throws SQLException {
    throw unsupported("PreparedStatement.setObject");
  }

  @Override
  default void setRef(int index, Ref value) throws SQLException {
    throw unsupported("PreparedStatement.setRef");
  }

  @Override
  default void setRowId(int index, RowId value) throws SQLException {
    throw unsupported("PreparedStatement.setRowId");
  }

  @Override
  default void setSQLXML(int index, SQLXML value) throws SQLException {
    throw unsupported("PreparedStatement.setSQLXML");
  }

  @Override
  default void setTime(int index, Time value) throws SQLException {
    throw unsupported("PreparedStatement.setTime");
  }

  @Override
  default void setTime(int index, Time value, Calendar calendar) throws SQLException {
    throw unsupported("PreparedStatement.setTime");
  }

  @Override
  default void setTimestamp(int index, Timestamp value, Calendar calendar) throws SQLException {
    throw unsupported("PreparedStatement.setTimestamp");
  }

  @Override
  default void setURL(int index, URL value) throws SQLException {
    throw unsupported("PreparedStatement.setURL");
  }

  @Deprecated
  @Override
  default void setUnicodeStream(int index, InputStream stream, int length) throws SQLException {
    throw unsupported("PreparedStatement.setUnicodeStream");
  }
}
