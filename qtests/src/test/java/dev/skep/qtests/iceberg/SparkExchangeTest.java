package dev.skep.qtests.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assume.assumeNotNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;

/**
 * Spark and Skep take turns to change two tables, each doing to one what the other does to its
 * twin. After every step Spark reads what Skep has changed, and Skep must read the same in both. It
 * runs only with {@code -Dskep.spark}, a command whose catalog "ice" is a Hadoop catalog in the
 * folder {@code -Dskep.spark.warehouse}.
 */
public class SparkExchangeTest {
  private static final String COLUMNS =
      "id int, flag boolean, big bigint, f float, d double, small decimal(7,2), wide decimal(38,10),"
          + " s string, b binary, dt date, ts timestamp_ntz, tz timestamp, a array<int>,"
          + " m map<string,bigint>, st struct<x:int,y:string>";

  /** One row for each n, in words that both engines have. */
  private static final String VALUES =
      """
      n, n % 2 = 0, CAST(n AS bigint) * 3000000000 - 7000000000, CAST(n / 4 AS float),
      IF(n % 11 = 0, CAST('NaN' AS double), CAST(n AS double) / 8), CAST(n * 1.25 - 10 AS decimal(7,2)),
      CAST(n * 1234567890123456.0123456789 AS decimal(38,10)),
      IF(n % 5 = 0, NULL, concat(substr('é/=日 ', n % 5, 2), CAST(n AS string))), unhex(hex(n % 3 + 200)),
      date_add(IF(n % 4 = 0, date '1500-03-01', date '1969-12-20'), n),
      CAST(concat(CAST(1968 + n % 4 AS string), '-06-30 23:59:58.123456') AS $local),
      CAST(concat('2024-07-0', CAST(1 + n % 2 AS string), ' 0', CAST(n % 2 AS string), ':30:00') AS $instant),
      IF(n % 7 = 0, NULL, array(n, NULL)), map('k', CAST(n AS bigint)), named_struct('x', n, 'y', 'why')""";

  private static final String SHOWN =
      "id, flag, big, f, d, small, wide, s, hex(b), dt, ts, CAST(tz AS timestamp), size(a) = 2 AND a IS NOT NULL,"
          + " a[0], a[1], m['k'], st.x, st.y";

  private static SparkShell spark;

  @Rule public final IcebergWarehouse warehouse = new IcebergWarehouse();
  private final String database = "d" + UUID.randomUUID().toString().replace("-", "");
  private String shown = SHOWN;
  private int steps;

  @BeforeClass
  public static void start() throws IOException {
    assumeNotNull(System.getProperty("skep.spark"));
    spark = new SparkShell(System.getProperty("skep.spark"));
  }

  @AfterClass
  public static void stop() throws IOException {
    if (spark != null) {
      spark.close();
    }
  }

  @Test
  public void parquetWithPositionDeletes() {
    exchange("parquet", 2, "merge-on-read", "flag, bucket(2, s)", "year(ts), truncate(20, id)");
  }

  @Test
  public void parquetWithVectors() {
    exchange(
        "parquet", 3, "merge-on-read", "hour(tz), truncate(1, b)", "bucket(2, wide), month(dt)");
  }

  @Test
  public void orcWithPositionDeletes() {
    exchange(
        "orc",
        2,
        "merge-on-read",
        "day(tz), truncate(1, s)",
        "bucket(3, ts), truncate(2000, small)");
  }

  @Test
  public void orcOfVersionOne() {
    exchange("orc", 1, "copy-on-write", "ts", "bucket(2, dt), tz");
  }

  @Test
  public void avroWithPositionDeletes() {
    exchange("avro", 2, "merge-on-read", "year(dt), b", "bucket(2, id), month(ts)");
  }

  @Test
  public void avroCopiedOnWrite() {
    exchange(
        "avro", 2, "copy-on-write", "bucket(2, big), bucket(2, b)", "day(ts), bucket(2, small)");
  }

  private void exchange(String format, int version, String mode, String spec, String laterSpec) {
    create(format, version, mode, spec);
    step("INSERT INTO $t SELECT " + VALUES + " FROM " + numbers(1, 20));
    step("INSERT INTO $t SELECT " + VALUES + " FROM " + numbers(21, 40));
    step("DELETE FROM $t WHERE id % 6 = 1");
    step("UPDATE $t SET s = 'moved', flag = NOT flag, big = NULL WHERE id % 4 = 2");
    repartition(spec, laterSpec);
    step(
        "MERGE INTO $t t USING "
            + numbers(30, 50)
            + " ON t.id = n WHEN MATCHED AND n % 2 = 0 THEN DELETE"
            + " WHEN MATCHED THEN UPDATE SET d = -1"
            + " WHEN NOT MATCHED THEN INSERT (id, flag, big, f, d, small, wide, s, b, dt, ts, tz, a, m, st) VALUES ("
            + VALUES
            + ")");
    evolve();
    step("UPDATE $t SET extra = id, small = 123456789.5 WHERE id % 3 = 0");
    step("DELETE FROM $t WHERE extra = 9 OR dt < date '1582-10-15' AND id > 20");
    step("ALTER TABLE $t CREATE BRANCH work");
    step("DELETE FROM $t.branch_work WHERE id < 10");
    step(
        "ALTER TABLE $t EXECUTE FAST-FORWARD 'work'",
        "CALL ice.system.fast_forward('$name', 'main', 'work')");
    step(
        "OPTIMIZE TABLE $t REWRITE DATA",
        "CALL ice.system.rewrite_data_files('$name', options => map('rewrite-all', 'true'))");
    step("UPDATE $t SET extra = -1 WHERE id = 11");
    step(
        "ALTER TABLE $t EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 1",
        "CALL ice.system.expire_snapshots('$name', older_than => now())");
    assertFalse(warehouse.run("SELECT * FROM one").isEmpty());
  }

  private void create(String format, int version, String mode, String spec) {
    for (String name : List.of("one", "two")) {
      inSpark(
          ("CREATE TABLE $t (%s) USING iceberg PARTITIONED BY (%s) TBLPROPERTIES ('format-version'='%d',"
                  + " 'write.format.default'='%s', 'write.delete.mode'='%5$s', 'write.update.mode'='%5$s',"
                  + " 'write.merge.mode'='%5$s')")
              .formatted(COLUMNS, spec, version, format, mode),
          name);
      inSpark("ALTER TABLE $t WRITE LOCALLY ORDERED BY d DESC, id", name);
      warehouse.run(
          "CREATE EXTERNAL TABLE %s STORED BY ICEBERG LOCATION '%s/%s/%1$s' TBLPROPERTIES (%s)"
              .formatted(
                  name,
                  System.getProperty("skep.spark.warehouse"),
                  database,
                  IcebergWarehouse.BY_LOCATION));
    }
  }

  private void repartition(String from, String to) {
    List<String> inSpark = new ArrayList<>();
    for (String field : from.split(", (?![^(]*\\))", -1)) {
      inSpark.add("ALTER TABLE $t DROP PARTITION FIELD " + field);
    }
    for (String field : to.split(", (?![^(]*\\))", -1)) {
      inSpark.add("ALTER TABLE $t ADD PARTITION FIELD " + field);
    }
    step("ALTER TABLE $t SET PARTITION SPEC (" + to + ")", String.join(";\n", inSpark));
  }

  private void evolve() {
    shown = SHOWN.replace(" s,", " label,") + ", extra, st.z";
    step(
        """
        ALTER TABLE $t ADD COLUMNS (extra int, unwanted int);
        ALTER TABLE $t CHANGE s label string FIRST;
        ALTER TABLE $t CHANGE f f double;
        ALTER TABLE $t CHANGE id id bigint;
        ALTER TABLE $t CHANGE small small decimal(12,2);
        ALTER TABLE $t CHANGE st st struct<x:bigint,y:string,z:int>""",
        """
        ALTER TABLE $t ADD COLUMNS (extra int, unwanted int, st.z int);
        ALTER TABLE $t RENAME COLUMN s TO label;
        ALTER TABLE $t ALTER COLUMN label FIRST;
        ALTER TABLE $t ALTER COLUMN f TYPE double;
        ALTER TABLE $t ALTER COLUMN id TYPE bigint;
        ALTER TABLE $t ALTER COLUMN small TYPE decimal(12,2);
        ALTER TABLE $t ALTER COLUMN st.x TYPE bigint""");
    step(
        "ALTER TABLE $t REPLACE COLUMNS (label string, id bigint, flag boolean, big bigint, f double,"
            + " d double, small decimal(12,2), wide decimal(38,10), b binary, dt date, ts timestamp,"
            + " tz timestamp with local time zone, a array<int>, m map<string,bigint>,"
            + " st struct<x:bigint,y:string,z:int>, extra int)",
        "ALTER TABLE $t DROP COLUMN unwanted");
  }

  private static String numbers(int from, int to) {
    return "(SELECT pos + %d AS n FROM (SELECT posexplode(split(space(%d), ' '))) s) numbers"
        .formatted(from, to - from);
  }

  private void step(String statement) {
    step(statement, statement);
  }

  private void step(String inSkep, String inSpark) {
    boolean even = steps++ % 2 == 0;
    warehouse.run(
        fill(
            inSkep,
            Map.of(
                "$t", "default." + (even ? "one" : "two"),
                "$local", "timestamp",
                "$instant", "timestamp with local time zone")));
    inSpark(inSpark, even ? "two" : "one");
    String query = "SELECT concat_ws('|', %s) FROM ".formatted(asText(shown));
    List<String> expected = sorted(spark.run(query + "ice." + database + (even ? ".one" : ".two")));
    assertEquals(inSkep, expected, sorted(warehouse.run(query + "one")));
    assertEquals(inSkep, expected, sorted(warehouse.run(query + "two")));
  }

  private void inSpark(String statement, String table) {
    String name = database + "." + table;
    List<String> printed =
        spark.run(
            fill(
                statement,
                Map.of(
                    "$t",
                    "ice." + name,
                    "$name",
                    name,
                    "$local",
                    "timestamp_ntz",
                    "$instant",
                    "timestamp")));
    assertFalse(statement + printed, printed.toString().matches("(?s).*(FAILED|Exception).*"));
  }

  private static String fill(String statement, Map<String, String> words) {
    String text = statement;
    for (Map.Entry<String, String> word : words.entrySet()) {
      text = text.replace(word.getKey(), word.getValue());
    }
    return text;
  }

  private static String asText(String expressions) {
    return String.join(
        ", ",
        List.of(expressions.split(", ", -1)).stream()
            .map("coalesce(hex(CAST(%s AS string)), 'null')"::formatted)
            .toList());
  }

  /** Text comes as hex, whatever a console's encoding. The engines differ in zeros and in TRUE. */
  private static List<String> sorted(List<String> rows) {
    return rows.stream()
        .map(
            row ->
                Pattern.compile("\\b(\\p{XDigit}{2})+\\b")
                    .matcher(row)
                    .replaceAll(hex -> Matcher.quoteReplacement(plain(hex.group()))))
        .sorted()
        .toList();
  }

  private static String plain(String hex) {
    String text = new String(HexFormat.of().parseHex(hex), UTF_8).toLowerCase(Locale.ROOT);
    return text.matches("-?\\d+\\.\\d+") ? text.replaceFirst("\\.?0*$", "") : text;
  }
}
