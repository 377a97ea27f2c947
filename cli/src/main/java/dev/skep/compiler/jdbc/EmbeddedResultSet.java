package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialResultSet;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows that are read forwards, a batch at a time. */
final class EmbeddedResultSet implements PartialResultSet {
  private final List<Field> columns;
  private final ZoneId zone;
  private final RowSource source;
  private final @Nullable Statement statement;
  private @Nullable Batch batch;
  private int row;
  private long rowsRead;
  private int fetchSize;
  private boolean wasNull;
  private volatile boolean closed;

  EmbeddedResultSet(
      List<Field> columns, ZoneId zone, RowSource source, @Nullable Statement statement) {
    this.columns = columns;
    this.zone = zone;
    this.source = source;
    this.statement = statement;
  }

  @Override
  public boolean next() throws SQLException {
    if (closed) {
      throw new SQLException("the result is closed", "24000");
    }
    if (batch == null || ++row == batch.size()) {
      batch = null;
      row = 0;
      batch = source.next();
    }
    rowsRead++;
    return batch != null;
  }

  @Override
  public int getRow() {
    return batch == null ? 0 : (int) Math.min(rowsRead, Integer.MAX_VALUE);
  }

  @Override
  public @Nullable Statement getStatement() {
    return statement;
  }

  /** A hint that changes nothing, since no row travels. */
  @Override
  public void setFetchSize(int rows) {
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  /** As from Hive, "id" also finds the column that {@code SELECT *} labels "orders.id". */
  @Override
  public int findColumn(String label) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      String name = columns.get(i).name();
      if (name.equalsIgnoreCase(label)
          || name.substring(name.indexOf('.') + 1).equalsIgnoreCase(label)) {
        return i + 1;
      }
    }
    throw new SQLException("there is no column '" + label + "' among " + columns, "42S22");
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Object value = boxed(column);
    return value == null ? null : ValueText.print(value, type(column), zone);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Object value = boxed(column);
    if (value instanceof LocalDate date) {
      return Date.valueOf(date);
    } else if (value instanceof LocalDateTime timestamp) {
      return Timestamp.valueOf(timestamp);
    } else if (value instanceof Instant instant) {
      return Timestamp.from(instant);
    } else if (value instanceof Text bytes && type(column) == PrimitiveType.BINARY) {
      return bytes.toByteArray();
    }
    return value instanceof Number || value instanceof Boolean ? value : getString(column);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> wanted) throws SQLException {
    for (Object value : Arrays.asList(getObject(column), boxed(column), getString(column))) {
      if (value == null || wanted.isInstance(value)) {
        return wanted.cast(value);
      }
    }
    throw mismatch(column, wanted.getSimpleName());
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return boxed(column) instanceof Boolean truth ? truth : getDouble(column) != 0;
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return (byte) whole(column, Byte.SIZE);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return (short) whole(column, Short.SIZE);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return (int) whole(column, Integer.SIZE);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return whole(column, Long.SIZE);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return (float) getDouble(column);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Number number = boxed(column) instanceof Number plain ? plain : getBigDecimal(column);
    return number == null ? 0 : number.doubleValue();
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    String text = getString(column);
    try {
      return text == null ? null : new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw mismatch(column, "number");
    }
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getObject(column, Date.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return getObject(column, byte[].class);
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return new ColumnMetaData(columns);
  }

  @Override
  public int getType() {
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    batch = null;
    source.close();
  }

  private long whole(int column, int bits) throws SQLException {
    BigInteger value =
        Objects.requireNonNullElse(getBigDecimal(column), BigDecimal.ZERO).toBigInteger();
    if (value.bitLength() >= bits) {
      throw mismatch(column, "number of " + bits + " bits");
    }
    return value.longValue();
  }

  private @Nullable Object boxed(int column) throws SQLException {
    if (batch == null) {
      throw new SQLException("the result is not on a row", "24000");
    }
    SqlErrors.checkColumn(column, columns);
    Object value = batch.column(column - 1).get(row);
    wasNull = value == null;
    return value;
  }

  private DataType type(int column) {
    return columns.get(column - 1).type();
  }

  private SQLException mismatch(int column, String wanted) throws SQLException {
    return new SQLDataException(
        "'" + getString(column) + "' in " + columns.get(column - 1) + " is not a " + wanted,
        "22018");
  }
}
