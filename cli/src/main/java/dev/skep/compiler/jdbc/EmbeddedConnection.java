package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialConnection;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.session.ConnectionUrl;
import dev.skep.session.Session;
import dev.skep.session.client.RunningStatement;
import dev.skep.session.client.StatementLimits;
import dev.skep.session.client.StatementListener;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.log4j.Logger;
import org.apache.log4j.varia.NullAppender;
import org.jspecify.annotations.Nullable;

/** One session. Each statement commits by itself. */
final class EmbeddedConnection implements PartialConnection {
  private final String url;
  private final Session session;

  /** The statements that run or still hold rows. */
  private final Set<RunningStatement> open = ConcurrentHashMap.newKeySet();

  private EmbeddedConnection(String url, Session session) {
    this.url = url;
    this.session = session;
  }

  static Connection open(String url, Properties properties) throws SQLException {
    silenceUnconfiguredLog();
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

  /** Without an appender, log4j complains on standard error about the first line that is logged. */
  private static void silenceUnconfiguredLog() {
    try {
      Logger root = Logger.getRootLogger();
      if (!root.getAllAppenders().hasMoreElements()) {
        root.addAppender(new NullAppender());
      }
    } catch (NoClassDefFoundError e) {
      // The host has left log4j out, and logs in its own way.
    }
  }

  /** Has the session to itself. An earlier statement first ends, and keeps its unread rows. */
  synchronized <T> T whenIdle(Function<Session, T> work) throws SQLException {
    for (RunningStatement earlier : open) {
      earlier.release();
      earlier.awaitEnd();
    }
    try {
      return work.apply(session());
    } catch (SkepException e) {
      throw SqlErrors.of(e);
    }
  }

  /**
   * Returns once the script has ended or its rows have begun to come.
   *
   * @param started is told first, so that it can cancel
   */
  RunningStatement run(String script, StatementLimits limits, Consumer<RunningStatement> started)
      throws SQLException {
    return whenIdle(
        idle -> {
          RunningStatement run = new RunningStatement(idle, script, limits, StatementListener.NONE);
          started.accept(run);
          Thread thread = new Thread(run, "skep-jdbc");
          thread.setDaemon(true);
          thread.start();
          open.add(run);
          try {
            run.awaitResult();
          } catch (InterruptedException e) {
            run.cancel();
            run.awaitEnd();
            Thread.currentThread().interrupt();
          }
          return run;
        });
  }

  /** Cancels the statement if it still runs, and drops its rows. */
  void discard(RunningStatement run) throws SQLException {
    try {
      run.close();
    } catch (SkepException e) {
      throw SqlErrors.of(e);
    } finally {
      open.remove(run);
    }
  }

  private Session session() throws SQLException {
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
  public Statement createStatement(int type, int concurrency) throws SQLException {
    checkForwardOnly(type, concurrency);
    return createStatement();
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    checkForwardOnly(type, concurrency);
    return prepareStatement(sql);
  }

  private static void checkForwardOnly(int type, int concurrency) throws SQLException {
    if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
      throw new SQLFeatureNotSupportedException(
          "a result that scrolls or can be updated is not supported", "0A000");
    }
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
    try (session) {
      open.forEach(RunningStatement::close);
      open.clear();
    } catch (SkepException e) {
      throw SqlErrors.of(e);
    }
  }
}
