package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.sqlite.JDBC;

/** A connection to the catalog's database, which it creates or brings up to date. */
final class SqliteFile implements AutoCloseable {
  /** Each entry takes the schema one version further. Released entries never change. */
  private static final List<List<String>> MIGRATIONS =
      List.of(
          List.of(
              "CREATE TABLE databases (name TEXT PRIMARY KEY, definition BLOB NOT NULL)",
              """
              CREATE TABLE functions (
                database_name TEXT NOT NULL, name TEXT NOT NULL, definition BLOB NOT NULL,
                PRIMARY KEY (database_name, name))""",
              """
              CREATE TABLE tables (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                database_name TEXT NOT NULL, name TEXT NOT NULL, definition BLOB NOT NULL,
                UNIQUE (database_name, name))""",
              """
              CREATE TABLE layouts (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
                definition BLOB NOT NULL,
                UNIQUE (table_id, definition))""",
              """
              CREATE TABLE partitions (
                table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
                name TEXT NOT NULL, layout_id INTEGER NOT NULL, details BLOB NOT NULL,
                PRIMARY KEY (table_id, name)) WITHOUT ROWID"""));

  /** Reads the current row. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final String path;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  SqliteFile(String path) {
    this.path = path;
    Properties options = new Properties();
    options.setProperty("busy_timeout", "600000");
    options.setProperty("foreign_keys", "true");
    options.setProperty("jdbc.get_generated_keys", "false");
    try {
      connection = JDBC.createConnection("jdbc:sqlite:" + path, options);
    } catch (SQLException e) {
      throw failure(e);
    }
    if (version() != MIGRATIONS.size()) {
      write(this::migrate);
    }
  }

  <T> List<T> query(String sql, RowReader<T> reader, Object... arguments) {
    try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
      List<T> found = new ArrayList<>();
      while (rows.next()) {
        found.add(reader.read(rows));
      }
      return found;
    } catch (SQLException e) {
      statements.remove(sql);
      throw failure(e);
    }
  }

  void update(String sql, Object... arguments) {
    try {
      prepare(sql, arguments).executeUpdate();
    } catch (SQLException e) {
      // The driver closes a statement that fails.
      statements.remove(sql);
      throw failure(e);
    }
  }

  /** Runs queries that see one state of the catalog. */
  void read(Runnable queries) {
    transaction("BEGIN", queries);
  }

  void write(Runnable updates) {
    transaction("BEGIN IMMEDIATE", updates);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void transaction(String begin, Runnable work) {
    update(begin);
    try {
      work.run();
      update("COMMIT");
    } catch (RuntimeException failure) {
      try {
        update("ROLLBACK");
      } catch (SkepException rolledBackAlready) {
        failure.addSuppressed(rolledBackAlready);
      }
      throw failure;
    }
  }

  private void migrate() {
    int version = version();
    if (version > MIGRATIONS.size()) {
      throw ErrorCode.CATALOG_FAILED.raise(
          path + " has version " + version + ", which only a newer Skep can open");
    }
    MIGRATIONS.stream().skip(version).flatMap(List::stream).forEach(this::update);
    update("PRAGMA user_version = " + MIGRATIONS.size());
  }

  private int version() {
    return query("PRAGMA user_version", row -> row.getInt(1)).get(0);
  }

  private PreparedStatement prepare(String sql, Object... arguments) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  private SkepException failure(SQLException cause) {
    return ErrorCode.CATALOG_FAILED.raise(path + ": " + cause.getMessage()).causedBy(cause);
  }
}
