package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialConnection;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.session.ConnectionUrl;
import dev.skep.session.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One session. Each statement commits by itself. */
final class EmbeddedConnection implements PartialConnection {
  private final String url;
  private final Session session;

  private EmbeddedConnection(String url, Session session) {
    this.url = url;
    this.session = session;
  }

  static Connection open(String url, Properties properties) throws SQLException {
    ConnectionUrl parsed = ConnectionUrl.parse(url);
    Map<String, String> settings = new HashMap<>();
    properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
    settings.remove("password");
    settings.putAll(parsed.settings());
    EmbeddedConnection connection;
    try {
      connection = new EmbeddedConnection(url, Session.open(new Settings(settings)));
    } catch (SkepException e) {
      throw SqlErrors.of(e);
    }
    parsed.variables().forEach((name, value) -> connection.session.set("hivevar:" + name, value));
    try {
      if (!parsed.database().isEmpty()) {
        connection.setSchema(parsed.database());
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  Session session() throws SQLException {
    if (isClosed()) {
      throw new SQLException("the connection is closed", "08003");
    }
    return session;
  }

  @Override
  public Statement createStatement() {
    return new EmbeddedStatement(this);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) {
    return new ParameterizedStatement(this, sql);
  }

  @Override
  public DatabaseMetaData getMetaData() {
    return new CatalogMetaData(this, url);
  }

  @Override
  public String getSchema() throws SQLException {
    return session().currentDatabase();
  }

  @Override
  public void setSchema(String database) throws SQLException {
    new EmbeddedStatement(this).execute("USE `" + database.replace("`", "``") + "`");
  }

  @Override
  public String getCatalog() {
    return "";
  }

  @Override
  public boolean getAutoCommit() {
    return true;
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    if (!on) {
      throw new SQLFeatureNotSupportedException("each statement commits by itself");
    }
  }

  @Override
  public int getTransactionIsolation() {
    return Connection.TRANSACTION_NONE;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  /** Warnings belong to statements. */
  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}

  @Override
  public boolean isValid(int timeoutSeconds) {
    return !isClosed();
  }

  @Override
  public boolean isClosed() {
    return session.hasEnded();
  }

  @Override
  public void close() throws SQLException {
    try {
      session.close();
    } catch (SkepException e) {
      throw SqlErrors.of(e);
    }
  }
}
