package dev.skep.qtests.random;

import static org.junit.Assert.assertTrue;

import dev.skep.compiler.session.Session;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.qtests.Mode;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Compares Skep with DuckDB on random queries. Each runs in the default mode, and every fourth in
 * one of the others too. {@code -Dskep.random.first} and {@code -Dskep.random.count} choose the
 * seeds.
 */
public class RandomQueryTest {
  private static final long FIRST = Long.getLong("skep.random.first", 0);
  private static final long COUNT = Long.getLong("skep.random.count", 150);
  private static final int MOST_REPORTED = 10;
  private static final int LONGEST_QUERY = 1_500;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Map<Mode, Session> sessions = new EnumMap<>(Mode.class);
  private Connection duckDb;

  @Before
  public void createTables() throws SQLException {
    for (Mode mode : Mode.values()) {
      sessions.put(mode, Session.open(mode.settings(folder.getRoot().toPath())));
    }
    RandomTables.statements(true).forEach(sql -> skep(sql, Mode.DEFAULT));
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = duckDb.createStatement()) {
      statement.execute("SET threads = 1");
      for (String sql : RandomTables.statements(false)) {
        statement.execute(sql);
      }
    }
  }

  @After
  public void close() throws SQLException {
    sessions.values().forEach(Session::close);
    duckDb.close();
  }

  @Test
  public void agreesWithDuckDb() {
    List<String> failures = new ArrayList<>();
    int compared = 0;
    int refused = 0;
    int withRows = 0;
    for (long seed = FIRST; compared < COUNT && failures.size() < MOST_REPORTED; seed++) {
      String sql = RandomQueries.generate(seed);
      if (sql.length() > LONGEST_QUERY) {
        continue;
      }
      List<String> expected;
      try {
        expected = duckDb(sql);
      } catch (SQLException beyondDuckDb) {
        assertTrue("DuckDB refuses too much: " + beyondDuckDb, ++refused < 10 + compared / 10);
        continue;
      }
      compared++;
      withRows += expected.isEmpty() ? 0 : 1;
      for (Mode mode : modes(seed)) {
        List<String> actual = rowsOrFailure(sql, mode);
        if (!actual.equals(expected)) {
          failures.add(
              "seed %d, %s: %s%n  DuckDB: %.300s%n  Skep:   %.300s"
                  .formatted(seed, mode, sql, expected, actual));
          break;
        }
      }
    }
    System.out.printf(
        "%d queries compared, %d with rows; DuckDB refused %d%n", compared, withRows, refused);
    assertTrue(String.join("\n", failures), failures.isEmpty());
    assertTrue("too few queries give rows", withRows >= compared / 2);
  }

  private static List<Mode> modes(long seed) {
    Mode other = Mode.values()[1 + (int) (seed / 4 % (Mode.values().length - 1))];
    return seed % 4 == 0 ? List.of(Mode.DEFAULT, other) : List.of(Mode.DEFAULT);
  }

  private List<String> rowsOrFailure(String sql, Mode mode) {
    try {
      return skep(sql, mode);
    } catch (SkepException e) {
      return List.of("FAILED: " + e.detail());
    }
  }

  private List<String> skep(String sql, Mode mode) {
    List<String> rows = new ArrayList<>();
    BatchSink sink =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            for (int row = 0; row < batch.size(); row++) {
              StringJoiner line = new StringJoiner("|");
              for (int column = 0; column < batch.width(); column++) {
                line.add(print(batch.column(column).get(row)));
              }
              rows.add(line.toString());
            }
          }

          @Override
          public void finish() {
            Collections.sort(rows);
          }
        };
    sessions.get(mode).execute(sql, header -> sink);
    return rows;
  }

  private List<String> duckDb(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql.replaceAll("LEFT (SEMI|ANTI)", "$1"))) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int column = 1; column <= width; column++) {
          line.add(print(result.getObject(column)));
        }
        rows.add(line.toString());
      }
    }
    Collections.sort(rows);
    return rows;
  }

  private static String print(Object value) {
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
