package dev.skep.qtests.benchmark;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** TPC-H at scale 0.01 in Parquet, for which the generator's jar has the answers. */
public class TpchTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final Path JOIN_ORDERS = Path.of("src/test/resources/tpch/join-orders.txt");

  private static Connection connection;

  @BeforeClass
  public static void load() throws IOException, SQLException {
    Path root = FOLDER.getRoot().toPath();
    DataFolder data = Suite.TPCH.data(root, 0.01);
    data.prepare(DataFormat.TEXT, root);
    connection = DriverManager.getConnection("jdbc:skep:" + root.resolve("warehouse"));
    for (SuiteTable table : TpchData.tables()) {
      rows(
          "CREATE EXTERNAL TABLE %s_text (%s) %s LOCATION '%s'"
              .formatted(
                  table.name(),
                  table.columnList("%s %s"),
                  DataFormat.TEXT.hiveClause,
                  data.location(table, DataFormat.TEXT)));
      rows(
          "CREATE TABLE %1$s STORED AS PARQUET AS SELECT * FROM %1$s_text".formatted(table.name()));
    }
  }

  @AfterClass
  public static void close() throws SQLException {
    connection.close();
  }

  @Before
  public void reset() throws SQLException {
    rows("RESET");
  }

  @Test
  public void givesTheAnswers() throws IOException, SQLException {
    checkAnswers();
  }

  /** Limits this low put the tiny tables' joins and groupings on both sides of every choice. */
  @Test
  public void givesThemWithShufflesAndChangesOfPlan() throws IOException, SQLException {
    rows("SET skep.broadcast.bytes=15000");
    rows("SET skep.single.task.bytes=2000");
    rows("SET skep.join.skew.bytes=100000");
    rows("SET skep.task.bytes=1m");
    checkAnswers();
  }

  /** {@code -Dregenerate} rewrites the file. Judge a new order by its time at scale 1. */
  @Test
  public void joinsInTheKnownOrders() throws IOException, SQLException {
    StringBuilder orders = new StringBuilder();
    for (int number = 1; number <= TpchData.QUERIES; number++) {
      Deque<String> plan = new ArrayDeque<>();
      rows("EXPLAIN LOGICAL " + prepare(number)).forEach(row -> plan.add(row.get(0)));
      List<String> trees = new ArrayList<>();
      while (!plan.isEmpty()) {
        trees.add(joins(plan));
      }
      orders.append("q" + number + ": " + String.join("; ", trees) + "\n");
    }
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(JOIN_ORDERS, orders);
    }
    assertEquals(Files.readString(JOIN_ORDERS), orders.toString());
  }

  /** Takes one indented tree off a printed plan, and gives its tables and joins alone. */
  private static String joins(Deque<String> plan) {
    String line = plan.remove();
    List<String> inputs = new ArrayList<>();
    while (!plan.isEmpty() && depth(plan.element()) > depth(line)) {
      inputs.add(joins(plan));
    }
    List<String> words = List.of(line.strip().split(" "));
    return switch (words.get(0)) {
      case "Scan" -> words.get(1).replace("default.", "");
      case "SharedScan" -> "shared";
      case "Join" -> words.get(1) + "(" + String.join(", ", inputs) + ")";
      default -> String.join(", ", inputs);
    };
  }

  private static int depth(String line) {
    return line.length() - line.stripLeading().length();
  }

  private static void checkAnswers() throws IOException, SQLException {
    for (int number = 1; number <= TpchData.QUERIES; number++) {
      List<List<String>> actual = rows(prepare(number));
      List<List<String>> expected = answer(number);
      assertEquals("rows of query " + number, expected.size(), actual.size());
      for (int row = 0; row < expected.size(); row++) {
        String message = "query " + number + ": " + expected.get(row) + ", not " + actual.get(row);
        assertEquals(message, expected.get(row).size(), actual.get(row).size());
        for (int column = 0; column < expected.get(row).size(); column++) {
          assertTrue(message, agree(expected.get(row).get(column), actual.get(row).get(column)));
        }
      }
    }
  }

  /** The answers' quotients are not rounded to the same places as Hive's. */
  private static boolean agree(String expected, String actual) {
    if (!expected.matches("-?\\d+(\\.\\d+)?") || !actual.matches("-?\\d+\\.\\d+")) {
      return expected.strip().equals(actual.strip());
    }
    BigDecimal one = new BigDecimal(expected);
    BigDecimal other = new BigDecimal(actual);
    int places = Math.max(2, Math.min(one.scale(), other.scale()));
    return one.subtract(other).abs().compareTo(new BigDecimal("0.5").movePointLeft(places)) <= 0;
  }

  private static List<List<String>> answer(int number) throws IOException {
    try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".result")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .map(line -> List.of(line.split("\\|")))
          .toList();
    }
  }

  /** Runs all but the last of a query's statements, and gives that one. */
  private static String prepare(int number) throws IOException, SQLException {
    List<String> statements = TpchData.query(number);
    for (String statement : statements.subList(0, statements.size() - 1)) {
      rows(statement);
    }
    return statements.get(statements.size() - 1);
  }

  private static List<List<String>> rows(String sql) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          List<String> row = new ArrayList<>();
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(String.valueOf(result.getString(column)));
          }
          rows.add(row);
        }
      }
    }
    return rows;
  }
}
