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
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;

/** A connection to the catalog's database, which it creates if need be. */
final class SqliteFile implements AutoCloseable {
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
    if (version() < CatalogSchema.FIRST) {
      write(() -> migrateTo(CatalogSchema.FIRST));
    }
  }

  /** The first column of each row. */
  List<Long> numbers(String sql, @Nullable Object... arguments) {
    return query(sql, row -> row.getLong(1), arguments);
  }

  long numberOrZero(String sql, @Nullable Object... arguments) {
    List<Long> found = numbers(sql, arguments);
    return found.isEmpty() ? 0 : found.get(0);
  }

  /** Another process may raise it at any time outside a transaction. */
  int version() {
    int version = (int) numberOrZero("PRAGMA user_version");
    if (version > CatalogSchema.MIGRATIONS.size()) {
      throw ErrorCode.CATALOG_FAILED.raise(
          path + " has version " + version + ", which only a newer Skep can open");
    }
    return version;
  }

  /** Call it inside {@link #write}, so that it happens whole or not at all. */
  void migrateTo(int wanted) {
    int version = version();
    if (version < wanted) {
      CatalogSchema.MIGRATIONS.subList(version, wanted).forEach(step -> step.forEach(this::update));
      update("PRAGMA user_version = " + wanted);
    }
  }

  <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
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

  void update(String sql, @Nullable Object... arguments) {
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

  private PreparedStatement prepare(String sql, @Nullable Object... arguments) throws SQLException {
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
