package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Compares the short ways of generated code with plain calls of the functions' methods. */
public class ExpressionShortcutsTest {
  @Rule public final EngineRule engine = new EngineRule();

  private Session session;

  @Before
  public void open() {
    session = engine.open("etl");
  }

  @Test
  public void decimalsAreWhatConstantFoldingGives() {
    Random random = new Random(1);
    int[][] types = {{7, 2, 17, 2}, {38, 18, 38, 6}, {18, 0, 38, 10}, {38, 2, 20, 19}};
    for (int[] type : types) {
      compareWithFolding(
          "#a + #b, #a - #b, #a * #b, #a / #b, #b / #a, round(#a), round(#b, 1), round(#a, -1),"
              + " round(#a, 20), cast(#a AS tinyint), cast(#b AS int), cast(#a AS bigint),"
              + " cast(#a AS double), cast(#b AS double), cast(#a AS decimal(5,1)),"
              + " cast(#b AS decimal(30,20)), cast(cast(#b AS bigint) AS decimal(12,3))",
          IntStream.range(0, 25)
              .mapToObj(
                  i ->
                      List.of(decimal(random, type[0], type[1]), decimal(random, type[2], type[3])))
              .toList());
    }
  }

  @Test
  public void timesAreWhatConstantFoldingGives() {
    session.set("hive.local.time.zone", "UTC");
    session.set("hive.strict.timestamp.conversion", "false");
    compareWithFolding(
        "cast(#a AS date), #b, cast(#b AS date), cast(cast(#a AS date) AS timestamp),"
            + " cast(#b AS int), cast(#b AS bigint)",
        Stream.of(
                "'2024-02-29'",
                "'2023-02-29'",
                "'1969-12-31 23:59:59'",
                "'2024-1-2 3:04:05'",
                "'2040-01-02 03:04:05.6'",
                "'2024-01-02 24:00:00'",
                "'0001-01-01'",
                "''",
                "NULL")
            .map(text -> List.of("cast(" + text + " AS string)", "cast(" + text + " AS timestamp)"))
            .toList());
  }

  @Test
  public void dictionariesChangeNoRowWarningOrError() {
    rows(session, "CREATE TABLE plain (n int, s string)");
    // Two files, whose dictionaries give one code to different strings.
    for (String words :
        List.of("'12', 'x', NULL, '2024-05-01', ''", "'2.5', '12', 'y', 'Zü', NULL")) {
      rows(
          session,
          "INSERT INTO plain SELECT n, array(%s)[n %% 5]".formatted(words)
              + " FROM (SELECT posexplode(split(space(499), ' ')) AS (n, unused)) numbers");
    }
    rows(session, "SET hive.exec.dynamic.partition.mode=nonstrict");
    rows(session, "CREATE TABLE keyed (n int) PARTITIONED BY (s string)");
    rows(session, "INSERT INTO keyed PARTITION (s) SELECT n, s FROM plain WHERE s <> ''");
    for (String format : List.of("parquet", "orc")) {
      rows(session, "CREATE TABLE in_%1$s (n int, s string) STORED AS %1$s".formatted(format));
      for (String order : List.of("< 250 ORDER BY s", ">= 250 ORDER BY s DESC")) {
        rows(session, "INSERT INTO in_" + format + " SELECT * FROM plain WHERE n " + order);
      }
    }
    String calls =
        "SELECT n, s, upper(s), length(md5(s)), concat_ws('-', s, 'z'), cast(s AS double),"
            + " s RLIKE '2$', cast(s AS timestamp), if(n %% 3 = 0, cast(s AS int), 0) FROM %s";
    String filter = "SELECT n, s FROM %s WHERE cast(s AS int) IS NULL";
    for (String table : List.of("in_parquet", "in_orc")) {
      for (String query : List.of(calls, filter)) {
        assertEquals(outcome(query.formatted("plain")), outcome(query.formatted(table)));
      }
    }
    assertEquals(
        outcome(calls.formatted("plain WHERE s <> ''")), outcome(calls.formatted("keyed")));
    session.set(CoreSettings.STRICT.key(), "true");
    String guarded = "SELECT sum(if(n %% 5 = 0 AND s = '12', cast(s AS int), 0)) FROM %s";
    assertEquals(List.of("1200"), rows(session, guarded.formatted("in_parquet")));
    assertThrows(SkepException.class, () -> rows(session, calls.formatted("in_parquet")));
  }

  /** The sorted rows, and how often each warning was given. */
  private List<String> outcome(String query) {
    List<String> lines = new ArrayList<>();
    session.execute(
        "CREATE TEMPORARY TABLE result AS " + query,
        new Output() {
          @Override
          public BatchSink rows(ResultHeader header) {
            throw new AssertionError(header);
          }

          @Override
          public void finished(Outcome outcome) {
            outcome.warnings().forEach(warning -> lines.add(warning.subject() + warning.count()));
          }
        });
    assertFalse(lines.isEmpty());
    lines.addAll(rows(session, "SELECT * FROM result; DROP TABLE result"));
    return lines.stream().sorted().toList();
  }

  private void compareWithFolding(String expressions, List<List<String>> operands) {
    String values =
        IntStream.range(0, operands.size())
            .mapToObj(i -> "(" + i + ", " + String.join(", ", operands.get(i)) + ")")
            .collect(Collectors.joining(", "));
    rows(
        session,
        "CREATE TABLE operands STORED AS ORC AS SELECT 0 n, %s a, %s b LIMIT 0"
            .formatted(operands.get(0).get(0), operands.get(0).get(1)));
    rows(session, "INSERT INTO operands VALUES " + values);
    List<String> computed =
        rows(session, "SELECT " + expressions.replace("#", "") + ", n FROM operands ORDER BY n");
    for (int i = 0; i < operands.size(); i++) {
      String folded =
          expressions.replace("#a", operands.get(i).get(0)).replace("#b", operands.get(i).get(1));
      assertEquals(folded, rows(session, "SELECT " + folded + ", " + i).get(0), computed.get(i));
    }
    rows(session, "DROP TABLE operands");
  }

  private static String decimal(Random random, int precision, int scale) {
    StringBuilder digits = new StringBuilder(random.nextBoolean() ? "-0" : "0");
    for (int left = random.nextInt(precision + 1); left > 0; left--) {
      digits.append("0599123".charAt(random.nextInt(7)));
    }
    return "cast(%s AS decimal(%d,%d))"
        .formatted(
            random.nextInt(12) == 0 ? "NULL" : "'" + digits + "E-" + scale + "'", precision, scale);
  }
}
