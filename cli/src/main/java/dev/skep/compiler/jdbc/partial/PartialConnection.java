package dev.skep.compiler.jdbc.partial;

import static dev.skep.compiler.jdbc.partial.Refusals.unsupported;

import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.ShardingKey;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;

/** The methods of {@link Connection} that the driver refuses. */
public interface PartialConnection extends Connection, PlainWrapper {
  @Override
  default void abort(Executor executor) throws SQLException {
    throw unsupported("Connection.abort");
  }

  @Override
  default void beginRequest() throws SQLException {
    throw unsupported("Connection.beginRequest");
  }

  @Override
  default void commit() throws SQLException {
    throw unsupported("Connection.commit");
  }

  @Override
  default Array createArrayOf(String name, Object[] values) throws SQLException {
    throw unsupported("Connection.createArrayOf");
  }

  @Override
  default Blob createBlob() throws SQLException {
    throw unsupported("Connection.createBlob");
  }

  @Override
  default Clob createClob() throws SQLException {
    throw unsupported("Connection.createClob");
  }

  @Override
  default NClob createNClob() throws SQLException {
    throw unsupported("Connection.createNClob");
  }

  @Override
  default SQLXML createSQLXML() throws SQLException {
    throw unsupported("Connection.createSQLXML");
  }

  @Override
  default Statement createStatement(int type, int concurrency, int holdability)
      throws SQLException {
    throw unsupported("Connection.createStatement");
  }

  @Override
  default Struct createStruct(String name, Object[] values) throws SQLException {
    throw unsupported("Connection.createStruct");
  }

  @Override
  default void endRequest() throws SQLException {
    throw unsupported("Connection.endRequest");
  }

  @Override
  default String getClientInfo(String name) throws SQLException {
    throw unsupported("Connection.getClientInfo");
  }

  @Override
  default Properties getClientInfo() throws SQLException {
    throw unsupported("Connection.getClientInfo");
  }

  @Override
  default int getHoldability() throws SQLException {
    throw unsupported("Connection.getHoldability");
  }

  @Override
  default int getNetworkTimeout() throws SQLException {
    throw unsupported("Connection.getNetworkTimeout");
  }

  @Override
  default Map<String, Class<?>> getTypeMap() throws SQLException {
    throw unsupported("Connection.getTypeMap");
  }

  @Override
  default String nativeSQL(String sql) throws SQLException {
    throw unsupported("Connection.nativeSQL");
  }

  @Override
  default CallableStatement prepareCall(String sql) throws SQLException {
    throw unsupported("Connection.prepareCall");
  }

  @Override
  default CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    throw unsupported("Connection.prepareCall");
  }

  @Override
  default CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    throw unsupported("Connection.prepareCall");
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    throw unsupported("Connection.prepareStatement");
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    throw unsupported("Connection.prepareStatement");
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    throw unsupported("Connection.prepareStatement");
  }

  @Override
  default PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    throw unsupported("Connection.prepareStatement");
  }

  @Override
  default void releaseSavepoint(Savepoint savepoint) throws SQLException {
    throw unsupported("Connection.releaseSavepoint");
  }

  @Override
  default void rollback() throws SQLException {
    throw unsupported("Connection.rollback");
  }

  @Override
  default void rollback(Savepoint savepoint) throws SQLException {
    throw unsupported("Connection.rollback");
  }

  @Override
  default void setCatalog(String name) throws SQLException {
    throw unsupported("Connection.setCatalog");
  }

  @Override
  default void setClientInfo(String name, String value) throws SQLClientInfoException {
    SQLException cause = unsupported("Connection.setClientInfo");
    throw new SQLClientInfoException(cause.getMessage(), Map.of(), cause);
  }

  @Override
  default void setClientInfo(Properties properties) throws SQLClientInfoException {
    SQLException cause = unsupported("Connection.setClientInfo");
    throw new SQLClientInfoException(cause.getMessage(), Map.of(), cause);
  }

  @Override
  default void setHoldability(int value) throws SQLException {
    throw unsupported("Connection.setHoldability");
  }

  @Override
  default void setNetworkTimeout(Executor executor, int timeout) throws SQLException {
    throw unsupported("Connection.setNetworkTimeout");
  }

  @Override
  default void setReadOnly(boolean on) throws SQLException {
    throw unsupported("Connection.setReadOnly");
  }

  @Override
  default Savepoint setSavepoint() throws SQLException {
    throw unsupported("Connection.setSavepoint");
  }

  @Override
  default Savepoint setSavepoint(String name) throws SQLException {
    throw unsupported("Connection.setSavepoint");
  }

  @Override
  default void setShardingKey(ShardingKey key, ShardingKey superKey) throws SQLException {
    throw unsupported("Connection.setShardingKey");
  }

  @Override
  default void setShardingKey(ShardingKey key) throws SQLException {
    throw unsupported("Connection.setShardingKey");
  }

  @Override
  default boolean setShardingKeyIfValid(ShardingKey key, ShardingKey superKey, int timeout)
      throws SQLException {
    throw unsupported("Connection.setShardingKeyIfValid");
  }

  @Override
  default boolean setShardingKeyIfValid(ShardingKey key, int timeout) throws SQLException {
    throw unsupported("Connection.setShardingKeyIfValid");
  }

  @Override
  default void setTransactionIsolation(int value) throws SQLException {
    throw unsupported("Connection.setTransactionIsolation");
  }

  @Override
  default void setTypeMap(Map<String, Class<?>> types) throws SQLException {
    throw unsupported("Connection.setTypeMap");
  }
}
