package dev.skep.compiler.jdbc;

import dev.skep.exec.error.Warning;
import dev.skep.session.Outcome;
import dev.skep.session.ResultHeader;
import dev.skep.session.client.RunningStatement;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Takes a whole script, and gives the last statement's result. */
class EmbeddedStatement extends StatementOptions {
  private final EmbeddedConnection connection;
  private final List<String> batch = new ArrayList<>();
  private volatile @Nullable RunningStatement latest;
  private volatile @Nullable EmbeddedResultSet result;
  private volatile boolean cancelled;
  private volatile boolean closed;
  private final List<Warning> warningsOfBatch = new ArrayList<>();
  private int clearedWarnings;
  private long updateCount = -1;

  EmbeddedStatement(EmbeddedConnection connection) {
    this.connection = connection;
  }

  @Override
  public boolean execute(String script) throws SQLException {
    begin();
    return run(script);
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

  @Override
  public int executeUpdate(String script) throws SQLException {
    return narrow(executeLargeUpdate(script));
  }

  /** A query runs to its end, so that its failure shows, and counts as 0. */
  @Override
  public long executeLargeUpdate(String script) throws SQLException {
    if (execute(script)) {
      ResultSet rows = Objects.requireNonNull(result);
      while (rows.next()) {}
    }
    return Math.max(0, updateCount);
  }

  @Override
  public void addBatch(String script) throws SQLException {
    checkOpen();
    batch.add(script);
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return LongStream.of(executeLargeBatch()).mapToInt(StatementOptions::narrow).toArray();
  }

  /** Each entry commits by itself. The first failure ends the batch. */
  @Override
  public long[] executeLargeBatch() throws SQLException {
    begin();
    long[] counts = new long[batch.size()];
    int done = 0;
    try {
      for (; done < counts.length; done++) {
        if (run(batch.get(done))) {
          closeResult();
          throw new SQLException("a batch cannot hold a statement that returns rows");
        }
        counts[done] = updateCount;
      }
      return counts;
    } catch (SQLException e) {
      throw new BatchUpdateException(
          e.getMessage(), e.getSQLState(), e.getErrorCode(), Arrays.copyOf(counts, done), e);
    } finally {
      batch.clear();
    }
  }

  @Override
  public @Nullable ResultSet getResultSet() {
    return result;
  }

  @Override
  public int getUpdateCount() {
    return narrow(updateCount);
  }

  @Override
  public long getLargeUpdateCount() {
    return updateCount;
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    closeResult();
    updateCount = -1;
    return false;
  }

  /** Those of a query whose rows still come are added when it ends. */
  @Override
  public @Nullable SQLWarning getWarnings() {
    List<Warning> warnings = allWarnings();
    return SqlErrors.chain(warnings.subList(clearedWarnings, warnings.size()));
  }

  @Override
  public void clearWarnings() {
    clearedWarnings = allWarnings().size();
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public void cancel() {
    cancelled = true;
    RunningStatement run = latest;
    if (run != null) {
      run.cancel();
    }
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    cancel();
    closeResult();
  }

  private void begin() throws SQLException {
    checkOpen();
    closeResult();
    latest = null;
    cancelled = false;
    warningsOfBatch.clear();
    clearedWarnings = 0;
  }

  private boolean run(String script) throws SQLException {
    updateCount = -1;
    RunningStatement run = connection.run(script, limits(), this::adopt);
    Optional<ResultHeader> header = run.header();
    if (header.isPresent()) {
      RowSource rows = RowSource.of(run, connection);
      result = new EmbeddedResultSet(header.get().columns(), header.get().zone(), rows, this);
      return true;
    }
    connection.discard(run);
    if (run.failure().isPresent()) {
      throw SqlErrors.of(run.failure().get());
    }
    // JDBC counts no rows for DDL, even for CREATE TABLE AS SELECT.
    Optional<String> operation = run.outcome().map(Outcome::operation);
    updateCount = operation.equals(Optional.of("QUERY")) ? run.updateCount() : 0;
    return false;
  }

  private void adopt(RunningStatement run) {
    if (latest != null) {
      warningsOfBatch.addAll(latest.warnings());
    }
    latest = run;
    if (cancelled) {
      run.cancel();
    }
  }

  private List<Warning> allWarnings() {
    List<Warning> all = new ArrayList<>(warningsOfBatch);
    RunningStatement run = latest;
    if (run != null) {
      all.addAll(run.warnings());
    }
    return all;
  }

  private void closeResult() throws SQLException {
    try (ResultSet unused = result) {
      result = null;
    }
  }
}
