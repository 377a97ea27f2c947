package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialStatement;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a whole script, and keeps the last result. */
class EmbeddedStatement implements PartialStatement {
  private final EmbeddedConnection connection;
  private @Nullable EmbeddedResultSet result;
  private @Nullable SQLWarning warnings;
  private long updateCount = -1;
  private volatile boolean running;
  private boolean closed;

  EmbeddedStatement(EmbeddedConnection connection) {
    this.connection = connection;
  }

  @Override
  public boolean execute(String script) throws SQLException {
    if (closed) {
      throw new SQLException("the statement is closed");
    }
    warnings = null;
    result = null;
    updateCount = 0;
    synchronized (connection) {
      running = true;
      try {
        connection.session().execute(script, new Collector());
      } catch (SkepException e) {
        throw SqlErrors.of(e);
      } finally {
        running = false;
      }
    }
    updateCount = result == null ? updateCount : -1;
    return result != null;
  }

  @Override
  public ResultSet executeQuery(String script) throws SQLException {
    execute(script);
    ResultSet rows = getResultSet();
    if (rows == null) {
      throw new SQLException("the statement returned no result");
    }
    return rows;
  }

  /** The rows that the last statement changed, if it is UPDATE, DELETE or MERGE; otherwise 0. */
  @Override
  public int executeUpdate(String script) throws SQLException {
    execute(script);
    return Math.max(0, getUpdateCount());
  }

  @Override
  public @Nullable ResultSet getResultSet() {
    return result;
  }

  @Override
  public int getUpdateCount() {
    return (int) Math.min(updateCount, Integer.MAX_VALUE);
  }

  @Override
  public long getLargeUpdateCount() {
    return updateCount;
  }

  @Override
  public boolean getMoreResults() {
    result = null;
    updateCount = -1;
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return warnings;
  }

  @Override
  public void clearWarnings() {
    warnings = null;
  }

  /** A hint, which has nothing to tune when all rows are in memory. */
  @Override
  public void setFetchSize(int rows) {}

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public void cancel() throws SQLException {
    if (running) {
      connection.session().cancel();
    }
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    result = null;
  }

  private final class Collector implements Output {
    @Override
    public void starting(String statement) {
      result = null;
    }

    @Override
    public BatchSink rows(ResultHeader header) {
      List<Batch> batches = new ArrayList<>();
      return new BatchSink() {
        @Override
        public void accept(Batch batch) {
          batches.add(batch.copy());
        }

        @Override
        public void finish() {
          result = new EmbeddedResultSet(header.columns(), header.zone(), batches);
        }
      };
    }

    @Override
    public void finished(Outcome outcome) {
      updateCount = Objects.requireNonNullElse(outcome.rowsChanged(), 0L);
      for (Warning warning : outcome.warnings()) {
        SQLWarning next = new SQLWarning(warning.toString());
        if (warnings == null) {
          warnings = next;
        } else {
          warnings.setNextWarning(next);
        }
      }
    }
  }
}
