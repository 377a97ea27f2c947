package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialStatement;
import dev.skep.session.client.StatementLimits;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;

/** What a caller may choose about a JDBC statement before it runs. */
abstract class StatementOptions implements PartialStatement {
  /** A result that was left open holds its tables' locks for so long. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private long maxRows;
  private int timeoutSeconds;
  private int fetchSize;

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkLimit(seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    checkLimit(rows);
    maxRows = rows;
  }

  @Override
  public int getMaxRows() {
    return narrow(maxRows);
  }

  @Override
  public long getLargeMaxRows() {
    return maxRows;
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

  @Override
  public int getResultSetType() {
    return ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  StatementLimits limits() {
    return new StatementLimits(Duration.ofSeconds(timeoutSeconds), maxRows).withPatience(PATIENCE);
  }

  void checkOpen() throws SQLException {
    if (isClosed()) {
      throw new SQLException("the statement is closed");
    }
  }

  private void checkLimit(long limit) throws SQLException {
    checkOpen();
    if (limit < 0) {
      throw new SQLException("a limit cannot be negative: " + limit, "HY024");
    }
  }

  static int narrow(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }
}
