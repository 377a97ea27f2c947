package dev.skep.compiler.jdbc;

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

/** The target of a {@link Connection}: one session. Each statement commits by itself. */
final class EmbeddedConnection {
  final Connection facade = Facade.of(Connection.class, this);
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
    Session session = Session.open(new Settings(settings));
    parsed.variables().forEach((name, value) -> session.set("hivevar:" + name, value));
    EmbeddedConnection connection = new EmbeddedConnection(url, session);
    try {
      if (!parsed.database().isEmpty()) {
        connection.setSchema(parsed.database());
      }
      return connection.facade;
    } catch (SkepException e) {
      session.close();
      throw e;
    }
  }

  Session session() throws SQLException {
    if (isClosed()) {
      throw new SQLException("the connection is closed", "08003");
    }
    return session;
  }

  public Statement createStatement() {
    return new EmbeddedStatement(this).facade;
  }

  public PreparedStatement prepareStatement(String sql) {
    return new ParameterizedStatement(this, sql).facade;
  }

  public DatabaseMetaData getMetaData() {
    return Facade.of(DatabaseMetaData.class, new CatalogMetaData(this, url));
  }

  public String getSchema() throws SQLException {
    return session().currentDatabase();
  }

  public void setSchema(String database) throws SQLException {
    new EmbeddedStatement(this).execute("USE `" + database.replace("`", "``") + "`");
  }

  public String getCatalog() {
    return "";
  }

  public boolean getAutoCommit() {
    return true;
  }

  public void setAutoCommit(boolean on) throws SQLException {
    if (!on) {
      throw new SQLFeatureNotSupportedException("each statement commits by itself");
    }
  }

  public int getTransactionIsolation() {
    return Connection.TRANSACTION_NONE;
  }

  public boolean isReadOnly() {
    return false;
  }

  /** Warnings belong to statements. */
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  public void clearWarnings() {}

  public boolean isValid(int timeoutSeconds) {
    return !isClosed();
  }

  public boolean isClosed() {
    return session.hasEnded();
  }

  public void close() {
    session.close();
  }
}
