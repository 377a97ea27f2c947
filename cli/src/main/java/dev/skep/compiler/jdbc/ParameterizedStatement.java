package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialPreparedStatement;
import dev.skep.exec.value.TimeText;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement in which each {@code ?} gives way to a literal. */
final class ParameterizedStatement extends EmbeddedStatement implements PartialPreparedStatement {
  /** Quotes and comments are matched too, so that a question mark in one is passed over. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*`|--[^\n]*|/\\*.*?\\*/|\\?");

  private final String template;
  private final Map<Integer, String> literals = new HashMap<>();

  ParameterizedStatement(EmbeddedConnection connection, String template) {
    super(connection);
    this.template = template;
  }

  @Override
  public boolean execute() throws SQLException {
    return execute(sql());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return executeQuery(sql());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return executeUpdate(sql());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return executeLargeUpdate(sql());
  }

  @Override
  public void addBatch() throws SQLException {
    addBatch(sql());
  }

  @Override
  public void clearParameters() {
    literals.clear();
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    literals.put(index, literal(value));
  }

  @Override
  public void setNull(int index, int sqlType) throws SQLException {
    setObject(index, null);
  }

  @Override
  public void setString(int index, String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBigDecimal(int index, BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTimestamp(int index, Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBytes(int index, byte[] value) throws SQLException {
    setObject(index, value);
  }

  private String sql() throws SQLException {
    StringBuilder sql = new StringBuilder();
    Matcher token = TOKEN.matcher(template);
    int index = 0;
    while (token.find()) {
      String text = token.group().equals("?") ? literals.get(++index) : token.group();
      if (text == null) {
        throw new SQLException("parameter " + index + " has no value", "07001");
      }
      token.appendReplacement(sql, Matcher.quoteReplacement(text));
    }
    return token.appendTail(sql).toString();
  }

  private static String literal(@Nullable Object value) throws SQLException {
    if (value == null) {
      return "NULL";
    } else if (value instanceof String text) {
      // The dollar is escaped so that no variable is filled in.
      return "'"
          + text.replace("\\", "\\\\")
              .replace("'", "\\'")
              .replace("\r", "\\r")
              .replace("$", "\\u0024")
          + "'";
    } else if (value instanceof Double || value instanceof Float) {
      return "CAST('" + value + "' AS " + value.getClass().getSimpleName() + ")";
    } else if (value instanceof Number || value instanceof Boolean) {
      String text =
          value instanceof BigDecimal decimal ? decimal.toPlainString() + "BD" : value.toString();
      // The space keeps a minus before the parameter from starting a comment.
      return " " + text;
    } else if (value instanceof Date || value instanceof LocalDate) {
      return "DATE '" + value + "'";
    } else if (value instanceof Timestamp timestamp) {
      return literal(timestamp.toLocalDateTime());
    } else if (value instanceof LocalDateTime timestamp) {
      return "TIMESTAMP '" + TimeText.print(timestamp) + "'";
    } else if (value instanceof byte[] bytes) {
      return "unhex('" + HexFormat.of().formatHex(bytes) + "')";
    }
    throw new SQLException("a parameter cannot be a " + value.getClass().getName(), "07006");
  }
}
