package dev.skep.compiler.jdbc.partial;

import static dev.skep.compiler.jdbc.partial.Refusals.unsupported;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The methods of {@link Statement} that the driver refuses. */
public interface PartialStatement extends Statement, PlainWrapper {
  @Override
  default void addBatch(String sql) throws SQLException {
    throw unsupported("Statement.addBatch");
  }

  @Override
  default void clearBatch() throws SQLException {
    throw unsupported("Statement.clearBatch");
  }

  @Override
  default void closeOnCompletion() throws SQLException {
    throw unsupported("Statement.closeOnCompletion");
  }

  @Override
  default String enquoteIdentifier(String text, boolean on) throws SQLException {
    throw unsupported("Statement.enquoteIdentifier");
  }

  @Override
  default String enquoteLiteral(String text) throws SQLException {
    throw unsupported("Statement.enquoteLiteral");
  }

  @Override
  default String enquoteNCharLiteral(String text) throws SQLException {
    throw unsupported("Statement.enquoteNCharLiteral");
  }

  @Override
  default boolean execute(String sql, int generatedKeys) throws SQLException {
    throw unsupported("Statement.execute");
  }

  @Override
  default boolean execute(String sql, int[] keyColumns) throws SQLException {
    throw unsupported("Statement.execute");
  }

  @Override
  default boolean execute(String sql, String[] keyColumns) throws SQLException {
    throw unsupported("Statement.execute");
  }

  @Override
  default int[] executeBatch() throws SQLException {
    throw unsupported("Statement.executeBatch");
  }

  @Override
  default long[] executeLargeBatch() throws SQLException {
    throw unsupported("Statement.executeLargeBatch");
  }

  @Override
  default long executeLargeUpdate(String sql) throws SQLException {
    throw unsupported("Statement.executeLargeUpdate");
  }

  @Override
  default long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    throw unsupported("Statement.executeLargeUpdate");
  }

  @Override
  default long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw unsupported("Statement.executeLargeUpdate");
  }

  @Override
  default long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw unsupported("Statement.executeLargeUpdate");
  }

  @Override
  default int executeUpdate(String sql, int generatedKeys) throws SQLException {
    throw unsupported("Statement.executeUpdate");
  }

  @Override
  default int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw unsupported("Statement.executeUpdate");
  }

  @Override
  default int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw unsupported("Statement.executeUpdate");
  }

  @Override
  default int getFetchDirection() throws SQLException {
    throw unsupported("Statement.getFetchDirection");
  }

  @Override
  default int getFetchSize() throws SQLException {
    throw unsupported("Statement.getFetchSize");
  }

  @Override
  default ResultSet getGeneratedKeys() throws SQLException {
    throw unsupported("Statement.getGeneratedKeys");
  }

  @Override
  default long getLargeMaxRows() throws SQLException {
    throw unsupported("Statement.getLargeMaxRows");
  }

  @Override
  default int getMaxFieldSize() throws SQLException {
    throw unsupported("Statement.getMaxFieldSize");
  }

  @Override
  default int getMaxRows() throws SQLException {
    throw unsupported("Statement.getMaxRows");
  }

  @Override
  default boolean getMoreResults(int value) throws SQLException {
    throw unsupported("Statement.getMoreResults");
  }

  @Override
  default int getQueryTimeout() throws SQLException {
    throw unsupported("Statement.getQueryTimeout");
  }

  @Override
  default int getResultSetConcurrency() throws SQLException {
    throw unsupported("Statement.getResultSetConcurrency");
  }

  @Override
  default int getResultSetHoldability() throws SQLException {
    throw unsupported("Statement.getResultSetHoldability");
  }

  @Override
  default int getResultSetType() throws SQLException {
    throw unsupported("Statement.getResultSetType");
  }

  @Override
  default boolean isCloseOnCompletion() throws SQLException {
    throw unsupported("Statement.isCloseOnCompletion");
  }

  @Override
  default boolean isPoolable() throws SQLException {
    throw unsupported("Statement.isPoolable");
  }

  @Override
  default boolean isSimpleIdentifier(String name) throws SQLException {
    throw unsupported("Statement.isSimpleIdentifier");
  }

  @Override
  default void setCursorName(String name) throws SQLException {
    throw unsupported("Statement.setCursorName");
  }

  @Override
  default void setEscapeProcessing(boolean on) throws SQLException {
    throw unsupported("Statement.setEscapeProcessing");
  }

  @Override
  default void setFetchDirection(int value) throws SQLException {
    throw unsupported("Statement.setFetchDirection");
  }

  @Override
  default void setLargeMaxRows(long value) throws SQLException {
    throw unsupported("Statement.setLargeMaxRows");
  }

  @Override
  default void setMaxFieldSize(int value) throws SQLException {
    throw unsupported("Statement.setMaxFieldSize");
  }

  @Override
  default void setMaxRows(int value) throws SQLException {
    throw unsupported("Statement.setMaxRows");
  }

  @Override
  default void setPoolable(boolean on) throws SQLException {
    throw unsupported("Statement.setPoolable");
  }

  @Override
  default void setQueryTimeout(int timeout) throws SQLException {
    throw unsupported("Statement.setQueryTimeout");
  }
}
