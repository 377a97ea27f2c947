package dev.skep.compiler.jdbc.partial;

import static dev.skep.compiler.jdbc.partial.Refusals.unsupported;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;

/** The methods of {@link ResultSet} that the driver refuses. */
public interface PartialResultSet extends LabelledResultSet, PlainWrapper {
  @Override
  default boolean absolute(int value) throws SQLException {
    throw unsupported("ResultSet.absolute");
  }

  @Override
  default void afterLast() throws SQLException {
    throw unsupported("ResultSet.afterLast");
  }

  @Override
  default void beforeFirst() throws SQLException {
    throw unsupported("ResultSet.beforeFirst");
  }

  @Override
  default void cancelRowUpdates() throws SQLException {
    throw unsupported("ResultSet.cancelRowUpdates");
  }

  @Override
  default void clearWarnings() throws SQLException {
    throw unsupported("ResultSet.clearWarnings");
  }

  @Override
  default void deleteRow() throws SQLException {
    throw unsupported("ResultSet.deleteRow");
  }

  @Override
  default boolean first() throws SQLException {
    throw unsupported("ResultSet.first");
  }

  @Override
  default Array getArray(int column) throws SQLException {
    throw unsupported("ResultSet.getArray");
  }

  @Override
  default Array getArray(String label) throws SQLException {
    throw unsupported("ResultSet.getArray");
  }

  @Override
  default InputStream getAsciiStream(int column) throws SQLException {
    throw unsupported("ResultSet.getAsciiStream");
  }

  @Override
  default InputStream getAsciiStream(String label) throws SQLException {
    throw unsupported("ResultSet.getAsciiStream");
  }

  @Deprecated
  @Override
  default BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    throw unsupported("ResultSet.getBigDecimal");
  }

  @Deprecated
  @Override
  default BigDecimal getBigDecimal(String label, int scale) throws SQLException {
    throw unsupported("ResultSet.getBigDecimal");
  }

  @Override
  default InputStream getBinaryStream(int column) throws SQLException {
    throw unsupported("ResultSet.getBinaryStream");
  }

  @Override
  default InputStream getBinaryStream(String label) throws SQLException {
    throw unsupported("ResultSet.getBinaryStream");
  }

  @Override
  default Blob getBlob(int column) throws SQLException {
    throw unsupported("ResultSet.getBlob");
  }

  @Override
  default Blob getBlob(String label) throws SQLException {
    throw unsupported("ResultSet.getBlob");
  }

  @Override
  default Reader getCharacterStream(int column) throws SQLException {
    throw unsupported("ResultSet.getCharacterStream");
  }

  @Override
  default Reader getCharacterStream(String label) throws SQLException {
    throw unsupported("ResultSet.getCharacterStream");
  }

  @Override
  default Clob getClob(int column) throws SQLException {
    throw unsupported("ResultSet.getClob");
  }

  @Override
  default Clob getClob(String label) throws SQLException {
    throw unsupported("ResultSet.getClob");
  }

  @Override
  default int getConcurrency() throws SQLException {
    throw unsupported("ResultSet.getConcurrency");
  }

  @Override
  default String getCursorName() throws SQLException {
    throw unsupported("ResultSet.getCursorName");
  }

  @Override
  default Date getDate(int column, Calendar calendar) throws SQLException {
    throw unsupported("ResultSet.getDate");
  }

  @Override
  default Date getDate(String label, Calendar calendar) throws SQLException {
    throw unsupported("ResultSet.getDate");
  }

  @Override
  default int getFetchDirection() throws SQLException {
    throw unsupported("ResultSet.getFetchDirection");
  }

  @Override
  default int getHoldability() throws SQLException {
    throw unsupported("ResultSet.getHoldability");
  }

  @Override
  default Reader getNCharacterStream(int column) throws SQLException {
    throw unsupported("ResultSet.getNCharacterStream");
  }

  @Override
  default Reader getNCharacterStream(String label) throws SQLException {
    throw unsupported("ResultSet.getNCharacterStream");
  }

  @Override
  default NClob getNClob(int column) throws SQLException {
    throw unsupported("ResultSet.getNClob");
  }

  @Override
  default NClob getNClob(String label) throws SQLException {
    throw unsupported("ResultSet.getNClob");
  }

  @Override
  default String getNString(int column) throws SQLException {
    throw unsupported("ResultSet.getNString");
  }

  @Override
  default String getNString(String label) throws SQLException {
    throw unsupported("ResultSet.getNString");
  }

  @Override
  default Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
    throw unsupported("ResultSet.getObject");
  }

  @Override
  default Object getObject(String label, Map<String, Class<?>> types) throws SQLException {
    throw unsupported("ResultSet.getObject");
  }

  @Override
  default Ref getRef(int column) throws SQLException {
    throw unsupported("ResultSet.getRef");
  }

  @Override
  default Ref getRef(String label) throws SQLException {
    throw unsupported("ResultSet.getRef");
  }

  @Override
  default RowId getRowId(int column) throws SQLException {
    throw unsupported("ResultSet.getRowId");
  }

  @Override
  default RowId getRowId(String label) throws SQLException {
    throw unsupported("ResultSet.getRowId");
  }

  @Override
  default SQLXML getSQLXML(int column) throws SQLException {
    throw unsupported("ResultSet.getSQLXML");
  }

  @Override
  default SQLXML getSQLXML(String label) throws SQLException {
    throw unsupported("ResultSet.getSQLXML");
  }

  @Override
  default Time getTime(int column) throws SQLException {
    throw unsupported("ResultSet.getTime");
  }

  @Override
  default Time getTime(String label) throws SQLException {
    throw unsupported("ResultSet.getTime");
  }

  @Override
  default Time getTime(int column, Calendar calendar) throws SQLException {
    throw unsupported("ResultSet.getTime");
  }

  @Override
  default Time getTime(String label, Calendar calendar) throws SQLException {
    throw unsupported("ResultSet.getTime");
  }

  @Override
  default Timestamp getTimestamp(int column, Calendar calendar) throws SQLException {
    throw unsupported("ResultSet.getTimestamp");
  }

  @Override
  default Timestamp getTimestamp(String label, Calendar calendar) throws SQLException {
    throw unsupported("ResultSet.getTimestamp");
  }

  @Override
  default URL getURL(int column) throws SQLException {
    throw unsupported("ResultSet.getURL");
  }

  @Override
  default URL getURL(String label) throws SQLException {
    throw unsupported("ResultSet.getURL");
  }

  @Deprecated
  @Override
  default InputStream getUnicodeStream(int column) throws SQLException {
    throw unsupported("ResultSet.getUnicodeStream");
  }

  @Deprecated
  @Override
  default InputStream getUnicodeStream(String label) throws SQLException {
    throw unsupported("ResultSet.getUnicodeStream");
  }

  @Override
  default void insertRow() throws SQLException {
    throw unsupported("ResultSet.insertRow");
  }

  @Override
  default boolean isAfterLast() throws SQLException {
    throw unsupported("ResultSet.isAfterLast");
  }

  @Override
  default boolean isBeforeFirst() throws SQLException {
    throw unsupported("ResultSet.isBeforeFirst");
  }

  @Override
  default boolean isFirst() throws SQLException {
    throw unsupported("ResultSet.isFirst");
  }

  @Override
  default boolean isLast() throws SQLException {
    throw unsupported("ResultSet.isLast");
  }

  @Override
  default boolean last() throws SQLException {
    throw unsupported("ResultSet.last");
  }

  @Override
  default void moveToCurrentRow() throws SQLException {
    throw unsupported("ResultSet.moveToCurrentRow");
  }

  @Override
  default void moveToInsertRow() throws SQLException {
    throw unsupported("ResultSet.moveToInsertRow");
  }

  @Override
  default boolean previous() throws SQLException {
    throw unsupported("ResultSet.previous");
  }

  @Override
  default void refreshRow() throws SQLException {
    throw unsupported("ResultSet.refreshRow");
  }

  @Override
  default boolean relative(int value) throws SQLException {
    throw unsupported("ResultSet.relative");
  }

  @Override
  default boolean rowDeleted() throws SQLException {
    throw unsupported("ResultSet.rowDeleted");
  }

  @Override
  default boolean rowInserted() throws SQLException {
    throw unsupported("ResultSet.rowInserted");
  }

  @Override
  default boolean rowUpdated() throws SQLException {
    throw unsupported("ResultSet.rowUpdated");
  }

  @Override
  default void setFetchDirection(int value) throws SQLException {
    throw unsupported("ResultSet.setFetchDirection");
  }

  @Override
  default void updateArray(int column, Array value) throws SQLException {
    throw unsupported("ResultSet.updateArray");
  }

  @Override
  default void updateArray(String label, Array value) throws SQLException {
    throw unsupported("ResultSet.updateArray");
  }

  @Override
  default void updateAsciiStream(int column, InputStream stream, int length) throws SQLException {
    throw unsupported("ResultSet.updateAsciiStream");
  }

  @Override
  default void updateAsciiStream(String label, InputStream stream, int length) throws SQLException {
    throw unsupported("ResultSet.updateAsciiStream");
  }

  @Override
  default void updateAsciiStream(int column, InputStream stream, long length) throws SQLException {
    throw unsupported("ResultSet.updateAsciiStream");
  }

  @Override
  default void updateAsciiStream(String label, InputStream stream, long length)
      throws SQLException {
    throw unsupported("ResultSet.updateAsciiStream");
  }

  @Override
  default void updateAsciiStream(int column, InputStream stream) throws SQLException {
    throw unsupported("ResultSet.updateAsciiStream");
  }

  @Override
  default void updateAsciiStream(String label, InputStream stream) throws SQLException {
    throw unsupported("ResultSet.updateAsciiStream");
  }

  @Override
  default void updateBigDecimal(int column, BigDecimal value) throws SQLException {
    throw unsupported("ResultSet.updateBigDecimal");
  }

  @Override
  default void updateBigDecimal(String label, BigDecimal value) throws SQLException {
    throw unsupported("ResultSet.updateBigDecimal");
  }

  @Override
  default void updateBinaryStream(int column, InputStream stream, int length) throws SQLException {
    throw unsupported("ResultSet.updateBinaryStream");
  }

  @Override
  default void updateBinaryStream(String label, InputStream stream, int length)
      throws SQLException {
    throw unsupported("ResultSet.updateBinaryStream");
  }

  @Override
  default void updateBinaryStream(int column, InputStream stream, long length) throws SQLException {
    throw unsupported("ResultSet.updateBinaryStream");
  }

  @Override
  default void updateBinaryStream(String label, InputStream stream, long length)
      throws SQLException {
    throw unsupported("ResultSet.updateBinaryStream");
  }

  @Override
  default void updateBinaryStream(int column, InputStream stream) throws SQLException {
    throw unsupported("ResultSet.updateBinaryStream");
  }

  @Override
  default void updateBinaryStream(String label, InputStream stream) throws SQLException {
    throw unsupported("ResultSet.updateBinaryStream");
  }

  @Override
  default void updateBlob(int column, Blob value) throws SQLException {
    throw unsupported("ResultSet.updateBlob");
  }

  @Override
  default void updateBlob(String label, Blob value) throws SQLException {
    throw unsupported("ResultSet.updateBlob");
  }

  @Override
  default void updateBlob(int column, InputStream stream, long length) throws SQLException {
    throw unsupported("ResultSet.updateBlob");
  }

  @Override
  default void updateBlob(String label, InputStream stream, long length) throws SQLException {
    throw unsupported("ResultSet.updateBlob");
  }

  @Override
  default void updateBlob(int column, InputStream stream) throws SQLException {
    throw unsupported("ResultSet.updateBlob");
  }

  @Override
  default void updateBlob(String label, InputStream stream) throws SQLException {
    throw unsupported("ResultSet.updateBlob");
  }

  @Override
  default void updateBoolean(int column, boolean value) throws SQLException {
    throw unsupported("ResultSet.updateBoolean");
  }

  @Override
  default void updateBoolean(String label, boolean value) throws SQLException {
    throw unsupported("ResultSet.updateBoolean");
  }

  @Override
  default void updateByte(int column, byte value) throws SQLException {
    throw unsupported("ResultSet.updateByte");
  }

  @Override
  default void updateByte(String label, byte value) throws SQLException {
    throw unsupported("ResultSet.updateByte");
  }

  @Override
  default void updateBytes(int column, byte[] value) throws SQLException {
    throw unsupported("ResultSet.updateBytes");
  }

  @Override
  default void updateBytes(String label, byte[] value) throws SQLException {
    throw unsupported("ResultSet.updateBytes");
  }

  @Override
  default void updateCharacterStream(int column, Reader reader, int length) throws SQLException {
    throw unsupported("ResultSet.updateCharacterStream");
  }

  @Override
  default void updateCharacterStream(String label, Reader reader, int length) throws SQLException {
    throw unsupported("ResultSet.updateCharacterStream");
  }

  @Override
  default void updateCharacterStream(int column, Reader reader, long length) throws SQLException {
    throw unsupported("ResultSet.updateCharacterStream");
  }

  @Override
  default void updateCharacterStream(String label, Reader reader, long length) throws SQLException {
    throw unsupported("ResultSet.updateCharacterStream");
  }

  @Override
  default void updateCharacterStream(int column, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateCharacterStream");
  }

  @Override
  default void updateCharacterStream(String label, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateCharacterStream");
  }

  @Override
  default void updateClob(int column, Clob value) throws SQLException {
    throw unsupported("ResultSet.updateClob");
  }

  @Override
  default void updateClob(String label, Clob value) throws SQLException {
    throw unsupported("ResultSet.updateClob");
  }

  @Override
  default void updateClob(int column, Reader reader, long length) throws SQLException {
    throw unsupported("ResultSet.updateClob");
  }

  @Override
  default void updateClob(String label, Reader reader, long length) throws SQLException {
    throw unsupported("ResultSet.updateClob");
  }

  @Override
  default void updateClob(int column, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateClob");
  }

  @Override
  default void updateClob(String label, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateClob");
  }

  @Override
  default void updateDate(int column, Date value) throws SQLException {
    throw unsupported("ResultSet.updateDate");
  }

  @Override
  default void updateDate(String label, Date value) throws SQLException {
    throw unsupported("ResultSet.updateDate");
  }

  @Override
  default void updateDouble(int column, double value) throws SQLException {
    throw unsupported("ResultSet.updateDouble");
  }

  @Override
  default void updateDouble(String label, double value) throws SQLException {
    throw unsupported("ResultSet.updateDouble");
  }

  @Override
  default void updateFloat(int column, float value) throws SQLException {
    throw unsupported("ResultSet.updateFloat");
  }

  @Override
  default void updateFloat(String label, float value) throws SQLException {
    throw unsupported("ResultSet.updateFloat");
  }

  @Override
  default void updateInt(int column, int value) throws SQLException {
    throw unsupported("ResultSet.updateInt");
  }

  @Override
  default void updateInt(String label, int value) throws SQLException {
    throw unsupported("ResultSet.updateInt");
  }

  @Override
  default void updateLong(int column, long value) throws SQLException {
    throw unsupported("ResultSet.updateLong");
  }

  @Override
  default void updateLong(String label, long value) throws SQLException {
    throw unsupported("ResultSet.updateLong");
  }

  @Override
  default void updateNCharacterStream(int column, Reader reader, long length) throws SQLException {
    throw unsupported("ResultSet.updateNCharacterStream");
  }

  @Override
  default void updateNCharacterStream(String label, Reader reader, long length)
      throws SQLException {
    throw unsupported("ResultSet.updateNCharacterStream");
  }

  @Override
  default void updateNCharacterStream(int column, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateNCharacterStream");
  }

  @Override
  default void updateNCharacterStream(String label, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateNCharacterStream");
  }

  @Override
  default void updateNClob(int column, NClob value) throws SQLException {
    throw unsupported("ResultSet.updateNClob");
  }

  @Override
  default void updateNClob(String label, NClob value) throws SQLException {
    throw unsupported("ResultSet.updateNClob");
  }

  @Override
  default void updateNClob(int column, Reader reader, long length) throws SQLException {
    throw unsupported("ResultSet.updateNClob");
  }

  @Override
  default void updateNClob(String label, Reader reader, long length) throws SQLException {
    throw unsupported("ResultSet.updateNClob");
  }

  @Override
  default void updateNClob(int column, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateNClob");
  }

  @Override
  default void updateNClob(String label, Reader reader) throws SQLException {
    throw unsupported("ResultSet.updateNClob");
  }

  @Override
  default void updateNString(int column, String value) throws SQLException {
    throw unsupported("ResultSet.updateNString");
  }

  @Override
  default void updateNString(String label, String value) throws SQLException {
    throw unsupported("ResultSet.updateNString");
  }

  @Override
  default void updateNull(int column) throws SQLException {
    throw unsupported("ResultSet.updateNull");
  }

  @Override
  default void updateNull(String label) throws SQLException {
    throw unsupported("ResultSet.updateNull");
  }

  @Override
  default void updateObject(int column, Object value, int scale) throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateObject(int column, Object value) throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateObject(String label, Object value, int scale) throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateObject(String label, Object value) throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateObject(int column, Object value, SQLType type, int scale) throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateObject(String label, Object value, SQLType type, int scale)
      throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateObject(int column, Object value, SQLType type) throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateObject(String label, Object value, SQLType type) throws SQLException {
    throw unsupported("ResultSet.updateObject");
  }

  @Override
  default void updateRef(int column, Ref value) throws SQLException {
    throw unsupported("ResultSet.updateRef");
  }

  @Override
  default void updateRef(String label, Ref value) throws SQLException {
    throw unsupported("ResultSet.updateRef");
  }

  @Override
  default void updateRow() throws SQLException {
    throw unsupported("ResultSet.updateRow");
  }

  @Override
  default void updateRowId(int column, RowId value) throws SQLException {
    throw unsupported("ResultSet.updateRowId");
  }

  @Override
  default void updateRowId(String label, RowId value) throws SQLException {
    throw unsupported("ResultSet.updateRowId");
  }

  @Override
  default void updateSQLXML(int column, SQLXML value) throws SQLException {
    throw unsupported("ResultSet.updateSQLXML");
  }

  @Override
  default void updateSQLXML(String label, SQLXML value) throws SQLException {
    throw unsupported("ResultSet.updateSQLXML");
  }

  @Override
  default void updateShort(int column, short value) throws SQLException {
    throw unsupported("ResultSet.updateShort");
  }

  @Override
  default void updateShort(String label, short value) throws SQLException {
    throw unsupported("ResultSet.updateShort");
  }

  @Override
  default void updateString(int column, String value) throws SQLException {
    throw unsupported("ResultSet.updateString");
  }

  @Override
  default void updateString(String label, String value) throws SQLException {
    throw unsupported("ResultSet.updateString");
  }

  @Override
  default void updateTime(int column, Time value) throws SQLException {
    throw unsupported("ResultSet.updateTime");
  }

  @Override
  default void updateTime(String label, Time value) throws SQLException {
    throw unsupported("ResultSet.updateTime");
  }

  @Override
  default void updateTimestamp(int column, Timestamp value) throws SQLException {
    throw unsupported("ResultSet.updateTimestamp");
  }

  @Override
  default void updateTimestamp(String label, Timestamp value) throws SQLException {
    throw unsupported("ResultSet.updateTimestamp");
  }
}
