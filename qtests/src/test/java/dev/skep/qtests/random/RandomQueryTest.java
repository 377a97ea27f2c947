package dev.skep.qtests.random;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.compiler.statistics.StatisticsSettings;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.qtests.Mode;
import dev.skep.session.Session;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Compares Skep with DuckDB on random queries. Each runs in the default mode, and every third in
 * one of the others too. {@code -Dskep.random.first} and {@code -Dskep.random.count} choose the
 * seeds.
 */
public class RandomQueryTest {
  private static final long FIRST = Long.getLong("skep.random.first", 0);
  private static final long COUNT = Long.getLong("skep.random.count", 150);
  private static final int MOST_REPORTED = 20;
  private static final int LONGEST_QUERY = 1_500;

  /** DuckDB takes NULL NOT IN an empty subquery, correlated over two levels, for unknown. */
  private static final Set<Long> SEEDS_THAT_DUCKDB_GETS_WRONG = Set.of(2867L);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** A way to run queries, by a name for the report. */
  private record Variant(String name, Session session) {}

  /** The default comes first. */
  private final List<Variant> variants = new ArrayList<>();

  private Connection duckDb;

  @Before
  public void createTables() throws SQLException {
    Path root = folder.getRoot().toPath();
    for (Mode mode : Mode.values()) {
      variants.add(new Variant(mode.name(), Session.open(mode.settings(root))));
    }
    // Some rules only pay off on large tables.
    Settings large =
        Mode.DEFAULT.settings(root).with(StatisticsSettings.ROWS_FACTOR.key(), "50000");
    variants.add(new Variant("planned for large tables", Session.open(large)));
    RandomTables.statements(true).forEach(sql -> skep(sql, variants.get(0)));
    openDuckDb();
  }

  private void openDuckDb() throws SQLException {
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
    variants.forEach(variant -> variant.session().close());
    duckDb.close();
  }

  @Test
  public void agreesWithDuckDb() throws SQLException {
    List<Long> failures = new ArrayList<>();
    int compared = 0;
    int refused = 0;
    int withRows = 0;
    for (long seed = FIRST; compared < COUNT && failures.size() < MOST_REPORTED; seed++) {
      String sql = RandomQueries.generate(seed);
      if (sql.length() > LONGEST_QUERY || SEEDS_THAT_DUCKDB_GETS_WRONG.contains(seed)) {
        continue;
      }
      List<String> expected;
      try {
        expected = duckDb(sql);
      } catch (SQLException beyondDuckDb) {
        assertTrue("DuckDB refuses too much: " + beyondDuckDb, ++refused < 10 + compared / 10);
        // After an internal error it would refuse everything.
        duckDb.close();
        openDuckDb();
        continue;
      }
      compared++;
      withRows += expected.isEmpty() ? 0 : 1;
      Variant other = variants.get(1 + (int) (seed % (variants.size() - 1)));
      for (Variant variant :
          compared % 3 == 0 ? List.of(variants.get(0), other) : variants.subList(0, 1)) {
        List<String> actual = rowsOrFailure(sql, variant);
        if (!actual.equals(expected)) {
          failures.add(seed);
          System.err.printf(
              "seed %d, %s: %s%n  DuckDB: %.300s%n  Skep:   %.300s%n",
              seed, variant.name(), sql, expected, actual);
          break;
        }
      }
    }
    System.out.printf(
        "%d queries compared, %d with rows; DuckDB refused %d%n", compared, withRows, refused);
    assertEquals("the seeds whose rows differ", List.of(), failures);
    assertTrue("too few queries give rows", withRows >= compared / 2);
  }

  private List<String> rowsOrFailure(String sql, Variant variant) {
    try {
      return skep(sql, variant);
    } catch (SkepException e) {
      return List.of("FAILED: " + e.detail());
    }
  }

  private List<String> skep(String sql, Variant variant) {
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
    variant.session().execute(sql, header -> sink);
    return rows;
  }

  private List<String> duckDb(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(inDuckDbsDialect(sql))) {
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

  /** In a correlated subquery, DuckDB's grouping() is NULL and not 1 for the total of no rows. */
  private static String inDuckDbsDialect(String sql) {
    return sql.replaceAll("LEFT (SEMI|ANTI)", "$1")
        .replaceAll("grouping\\([\\w.]+\\)", "coalesce($0, 1)");
  }

  private static String print(Object value) {
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
