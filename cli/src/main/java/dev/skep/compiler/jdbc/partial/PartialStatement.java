package dev.skep.compiler.jdbc.partial;

import static dev.skep.compiler.jdbc.partial.Refusals.unsupported;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The methods of {@link Statement} that the driver refuses. */
public interface PartialStatement extends Statement, PlainWrapper {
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
  default ResultSet getGeneratedKeys() throws SQLException {
    throw unsupported("Statement.getGeneratedKeys");
  }

  @Override
  default int getMaxFieldSize() throws SQLException {
    throw unsupported("Statement.getMaxFieldSize");
  }

  @Override
  default boolean getMoreResults(int value) throws SQLException {
    throw unsupported("Statement.getMoreResults");
  }

  @Override
  default int getResultSetHoldability() throws SQLException {
    throw unsupported("Statement.getResultSetHoldability");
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
  default void setMaxFieldSize(int value) throws SQLException {
    throw unsupported("Statement.setMaxFieldSize");
  }

  @Override
  default void setPoolable(boolean on) throws SQLException {
    throw unsupported("Statement.setPoolable");
  }
}
