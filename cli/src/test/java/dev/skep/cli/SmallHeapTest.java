package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Data that is larger than the heap, in a JVM that has many cores and ends when it runs out. */
public class SmallHeapTest {
  private static final List<String> FORMATS =
      List.of("PARQUET", "ORC", "AVRO", "RCFILE", "SEQUENCEFILE", "TEXTFILE");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void hotKeys() throws Exception {
    assertEquals(
        List.of("120000\t2", "2", "60000\t1000"),
        run(
            numbers(60_000)
                + """
            SET hive.auto.convert.join=false;
            CREATE TABLE hot AS SELECT 0 AS k, i, lpad(i, 1000, 'x') AS s FROM numbers;
            CREATE TABLE few AS SELECT 0 AS k, i FROM numbers WHERE i < 2;
            SELECT count(*), count(DISTINCT a.i) FROM hot a JOIN hot b ON a.k = b.k AND a.s < concat('y', b.s) WHERE a.i < 2;
            SELECT count(*) FROM few a LEFT SEMI JOIN hot b ON a.k = b.k AND b.s = lpad(59990 + a.i, 1000, 'x');
            SELECT max(n), max(length(s)) FROM (SELECT s, count(*) OVER (PARTITION BY k) AS n FROM hot) x;
            """));
  }

  @Test
  public void aMergeThatChangesEveryRow() throws Exception {
    assertEquals(
        List.of("30000\t60000000\t1"),
        run(
            numbers(30_000)
                + """
            CREATE TABLE t STORED AS ORC AS SELECT i, lpad(i, 1000, 'x') AS s FROM numbers;
            MERGE INTO t USING (SELECT i + 1 AS i, s FROM t) u ON t.i = u.i
            WHEN MATCHED THEN UPDATE SET s = t.s || u.s WHEN NOT MATCHED THEN INSERT VALUES (u.i, u.s || u.s);
            DELETE FROM t WHERE length(s) = 1000;
            SELECT count(*), sum(length(s)), min(i) FROM t;
            """));
  }

  @Test
  public void hugeValues() throws Exception {
    StringBuilder script = new StringBuilder(numbers(70));
    String last = "(SELECT i, 'x' || repeat(md5(string(i)), 31250) AS s FROM numbers) x";
    for (String format : FORMATS) {
      script.append(
          "CREATE TABLE t_%s STORED AS %s AS SELECT * FROM %s;\n".formatted(format, format, last));
      last = "t_" + format;
    }
    assertEquals(
        List.of("70\t70000070", "70", "69000069", "50000050", "70000070"),
        run(
            script
                + """
            SELECT count(DISTINCT s), sum(length(s)) FROM t_textfile;
            SELECT count(*) FROM t_orc a JOIN t_parquet b ON a.s = b.s;
            SELECT sum(length(l)) FROM (SELECT lag(s) OVER (ORDER BY s) AS l FROM t_orc) x;
            SELECT sum(length(s)) FROM (SELECT s FROM t_orc ORDER BY s LIMIT 50) x;
            CREATE TABLE copies STORED AS ORC AS SELECT array(s) AS a FROM t_orc, numbers n WHERE t_orc.i = 0;
            SELECT sum(length(a[0])) FROM copies;
            """));
  }

  @Test
  public void manyPartitionsAndBuckets() throws Exception {
    StringBuilder script = new StringBuilder(numbers(6000));
    for (String format : FORMATS) {
      script.append(
          """
          CREATE TABLE t_%1$s (i int, s string) PARTITIONED BY (p int) CLUSTERED BY (i) INTO 4 BUCKETS STORED AS %1$s;
          INSERT INTO t_%1$s SELECT i, lpad(i, 8000, 'x'), i %% 50 FROM numbers;
          SELECT count(DISTINCT p), sum(length(s)) FROM t_%1$s;
          """
              .formatted(format));
    }
    assertEquals(FORMATS.stream().map(format -> "50\t48000000").toList(), run(script.toString()));
  }

  @Test
  public void wideRows() throws Exception {
    String columns =
        IntStream.range(0, 400).mapToObj(i -> "s AS c" + i).collect(Collectors.joining(", "));
    StringBuilder script = new StringBuilder(numbers(3000));
    String last = "(SELECT " + columns + " FROM (SELECT md5(string(i)) AS s FROM numbers) x) y";
    for (String format : FORMATS) {
      script.append(
          "CREATE TABLE t_%s STORED AS %s AS SELECT * FROM %s DISTRIBUTE BY c0;\n"
              .formatted(format, format, last));
      last = "t_" + format;
    }
    assertEquals(List.of("3000"), run(script + "SELECT count(DISTINCT c399) FROM " + last));
  }

  @Test
  public void aggregatesSpillOrAreRefused() throws Exception {
    List<String> lines =
        run(
            numbers(400_000)
                + """
        SET hive.cli.errors.ignore=true;
        SELECT count(DISTINCT i), count(DISTINCT string(i)), count(DISTINCT i % 1000), percentile(i, 0.5) FROM numbers;
        SELECT sum(n) FROM (SELECT size(collect_list(lpad(i, 200, 'x'))) AS n FROM numbers GROUP BY i % 40) x;
        SELECT size(collect_list(lpad(i, 1000, 'x'))) FROM numbers;
        SELECT length(repeat('x', 100000000 + i)) FROM numbers;
        """);
    assertEquals(List.of("400000\t400000\t1000\t199999.5", "400000"), lines.subList(0, 2));
    assertTrue(lines.toString(), lines.get(2).contains("one group's aggregates needs more than"));
    assertTrue(lines.toString(), lines.get(3).contains("the result of repeat needs more than"));
  }

  private static String numbers(int count) {
    return "CREATE TABLE numbers AS SELECT i FROM (SELECT posexplode(split(space(%d), ' ')) AS (i, s)) x;\n"
        .formatted(count - 1);
  }

  /** The rows, and the errors without their excerpts. */
  private List<String> run(String script) throws Exception {
    Path root = folder.getRoot().toPath();
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:ActiveProcessorCount=32",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "-S",
                "--hiveconf",
                "hive.metastore.warehouse.dir=" + root.resolve("warehouse"),
                "-f",
                Files.writeString(root.resolve("script.hql"), script).toString())
            .redirectErrorStream(true)
            .start();
    try {
      return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("  "))
          .toList();
    } finally {
      process.destroyForcibly();
    }
  }
}
