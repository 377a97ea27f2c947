package dev.skep.session;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.session.RemoteRule.User;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** A remote user runs no code but Skep's and the operator's. */
public class RemoteCodeTest {
  private static final String TWICE = "'" + Twice.class.getName() + "'";
  private static final String MAX = "reflect('java.lang.Math', 'max', 2, 3)";

  @Rule public final RemoteRule server = new RemoteRule();

  /** A function of the operator's. */
  public static final class Twice {
    private Twice() {}

    @Scalar(name = "twice", doc = "Doubles a.", example = "twice(2) = 4")
    public static int twice(int a) {
      return 2 * a;
    }
  }

  @Test
  public void commandsAreRefused() throws IOException {
    server.write("script.sql", "SELECT 7");
    User user = server.remote();
    user.isRefused("'shell'", "!touch %/touched", "SET hivevar:c=!touch %/touched;\n${c}");
    user.isRefused("'dfs'", "dfs -touchz %/touched", "DFS -cat %/script.sql");
    user.isRefused("'source'", "source %/script.sql");
    user.isRefused(
        "'add'",
        "ADD JAR %/script.sql",
        "add files %/script.sql",
        "ADD ARCHIVE %/script.sql",
        "DELETE JARS");
    assertFalse(Files.exists(server.path("touched")));
    assertEquals(List.of(), user.rows("LIST FILES"));
  }

  @Test
  public void eachPermissionAllowsItsOwnKindAlone() throws IOException {
    server.write("script.sql", "SELECT 7");
    server.write("shell.sql", "!echo 7");
    List<List<String>> kinds =
        List.of(
            List.of("shell", "!echo 7"),
            List.of("dfs", "dfs -cat %/script.sql", "SELECT 7"),
            List.of("source", "source %/script.sql"),
            List.of("add", "ADD FILE %/script.sql; SELECT 7"),
            List.of("transform", "SELECT TRANSFORM (7) USING 'cat' AS n"),
            List.of("functions", "CREATE TEMPORARY FUNCTION f AS " + TWICE + "; SELECT f(3) + 1"),
            List.of("reflect", "SELECT " + MAX + " + 4", "7.0"),
            List.of("paths", "SELECT in_file('SELECT 7', '%/script.sql')", "true"),
            List.of("environment", "SET system:n=7; SELECT ${system:n}"),
            List.of(
                "settings", "SET skep.store.requests=7; SELECT ${hiveconf:skep.store.requests}"));
    for (List<String> granted : kinds) {
      User user = server.remote("skep.remote.allow=" + granted.get(0));
      assertEquals(List.of(granted.size() > 2 ? granted.get(2) : "7"), user.rows(granted.get(1)));
      kinds.stream()
          .filter(other -> !other.equals(granted))
          .forEach(other -> user.isRefused("skep.remote.", other.get(1)));
    }
    server.remote("skep.remote.allow=source").isRefused("'shell'", "source %/shell.sql");
    assertEquals(List.of("7"), server.remote("skep.remote.allow= ALL").rows("source %/shell.sql"));
  }

  @Test
  public void aMisspeltPermissionIsAnError() {
    SkepException error =
        assertThrows(SkepException.class, () -> server.remote("skep.remote.allow=dfs,shel"));
    assertTrue(error.detail(), error.detail().contains("expected all, or some of shell, dfs"));
  }

  @Test
  public void scriptsAreRefusedWhereverTheyStand() {
    String transform = "SELECT TRANSFORM (1) USING 'touch %/touched' AS n";
    server.operator().rows("CREATE VIEW scripted AS " + transform);
    server
        .remote()
        .isRefused(
            "'transform'",
            transform,
            "EXPLAIN ANALYZE " + transform,
            "FROM (SELECT 1 a) t MAP a USING 'cat' AS n",
            "FROM (SELECT 1 a) t REDUCE a USING 'cat' AS n",
            "CREATE VIEW v AS " + transform,
            "CREATE TABLE t AS " + transform,
            "SELECT 1 WHERE EXISTS (" + transform + ")",
            "SELECT * FROM scripted");
    assertFalse(Files.exists(server.path("touched")));
  }

  @Test
  public void reflectionIsRefusedWhereverItStands() {
    server.operator().rows("CREATE TABLE t (s STRING); CREATE VIEW v AS SELECT " + MAX + " m");
    server
        .remote()
        .isRefused(
            "'reflect'",
            "SELECT " + MAX,
            "SELECT `JAVA_METHOD`('java.lang.Math', 'max', 2, 3)",
            "SELECT reflect(s, s) FROM t",
            "SELECT reflect2(1, 'getInteger', 'java.specification.version')",
            "EXPLAIN SELECT 1 WHERE reflect2('a', 'length') = 1",
            "SELECT CASE WHEN false THEN " + MAX + " END",
            "SELECT * FROM t LATERAL VIEW explode(array(" + MAX + ")) e",
            "INSERT INTO t VALUES (" + MAX + ")",
            "UPDATE t SET s = " + MAX,
            "CREATE TEMPORARY MACRO m() " + MAX,
            "CREATE TABLE c (s STRING CHECK (reflect2(s, 'length') > 0))",
            "CREATE TABLE d (s INT DEFAULT CAST(reflect2('a', 'length') AS INT))",
            "SELECT * FROM v");
  }

  @Test
  public void reflectCallsTheClassesThatTheOperatorLists() {
    User user = server.remote("skep.remote.classes=java.lang.Math, java.util.UU*");
    assertEquals(
        List.of("3\t36"),
        user.rows("SELECT " + MAX + ", length(reflect('java.util.UUID', 'randomUUID'))"));
    user.isRefused(
        "'reflect'",
        "SELECT reflect('java.lang.StrictMath', 'max', 2, 3)",
        "SELECT reflect(c, 'max', 2, 3) FROM (SELECT 'java.lang.Math' c) t");
  }

  @Test
  public void theOperatorsFunctionsRunButCannotBeChanged() {
    server.operator().rows("CREATE FUNCTION doubled AS " + TWICE);
    User user = server.remote();
    user.isRefused(
        "'functions'",
        "CREATE FUNCTION f AS " + TWICE,
        "CREATE TEMPORARY FUNCTION f AS " + TWICE,
        "DROP FUNCTION doubled",
        "CREATE TEMPORARY MACRO doubled(a INT) a",
        "CREATE TEMPORARY MACRO `default.doubled`(a INT) a",
        "CREATE TEMPORARY MACRO `CURRENT_USER`() 'operator'");
    assertEquals(
        List.of("5"), user.rows("CREATE TEMPORARY MACRO m(a INT) a + 1; SELECT m(doubled(2))"));
    server
        .remote("skep.remote.allow=functions")
        .isRefused("'add'", "CREATE FUNCTION f AS " + TWICE + " USING JAR '%/f.jar'");
  }

  @Test
  public void hivesListOfBarredFunctionsHoldsUnderAnyPermission() {
    User user =
        server.remote("skep.remote.allow=all", "hive.server2.builtin.udf.blacklist=Reflect, avg");
    user.isRefused("blacklist", "SELECT java_method('java.lang.Math', 'abs', 1)", "SELECT avg(1)");
    assertEquals(List.of("1"), user.rows("SELECT sum(1)"));
    assertThrows(SkepException.class, () -> server.remote("hive.server2.builtin.udf.whitelist=a"));
  }

  @Test
  public void classesInDdlAreRefusedBeforeTheyLoad() throws IOException {
    server.write("warehouse/inbox/rows", "a\n");
    User user = server.remote();
    user.rows(
        "CREATE TABLE t (s STRING) PARTITIONED BY (p INT); ALTER TABLE t ADD PARTITION (p=1)");
    String text = "'org.apache.hadoop.mapred.TextInputFormat'";
    String lines = "'org.apache.hadoop.mapred.TextOutputFormat'";
    user.isRefused(
        "the class x.Y (",
        "CREATE TABLE a (s STRING) ROW FORMAT SERDE 'x.Y'",
        "CREATE TABLE a ROW FORMAT SERDE 'x.Y' AS SELECT 1 n",
        "CREATE TABLE a (s STRING) STORED AS INPUTFORMAT 'x.Y' OUTPUTFORMAT " + lines,
        "CREATE TABLE a (s STRING) STORED AS INPUTFORMAT " + text + " OUTPUTFORMAT 'x.Y'",
        "ALTER TABLE t SET SERDE 'x.Y'",
        "ALTER TABLE t PARTITION (p=1) SET SERDE 'x.Y'",
        "ALTER TABLE t SET FILEFORMAT INPUTFORMAT "
            + text
            + " OUTPUTFORMAT "
            + lines
            + " SERDE 'x.Y'",
        "INSERT OVERWRITE DIRECTORY '%/warehouse/out' ROW FORMAT SERDE 'x.Y' SELECT 1",
        "LOAD DATA INPATH '%/warehouse/inbox' INTO TABLE t INPUTFORMAT " + text + " SERDE 'x.Y'",
        "ALTER TABLE t SET SERDEPROPERTIES ('serialization.class'='x.Y')",
        "ALTER TABLE t SET TBLPROPERTIES ('storage_handler'='x.Y')",
        "CREATE TABLE a (s STRING) TBLPROPERTIES ('write.location-provider.impl'='x.Y')",
        "SELECT * FROM t ('serialization.class'='x.Y')");
    user.isRefused(
        "'settings'",
        "ALTER TABLE t SET TBLPROPERTIES ('io.compression.codecs'='x.Y')",
        "ALTER TABLE t SET TBLPROPERTIES (' fs.file.impl'='x.Y')",
        "ALTER TABLE t SET TBLPROPERTIES ('skep.statement.permissions'='all')",
        "ALTER TABLE t SET TBLPROPERTIES ('compactor.mapreduce.map.java.opts'='-javaagent:y.jar')");
    user.isRefused("'environment'", "ALTER TABLE t SET TBLPROPERTIES ('orc.compress'='${env.X}')");
  }

  @Test
  public void aListedClassGoesOnToBeLoaded() {
    User user = server.remote("skep.remote.classes=x.*");
    user.rows("CREATE TABLE t (s STRING) TBLPROPERTIES ('serialization.class'='x.Y')");
    user.isRefused("the class z.Y (", "ALTER TABLE t SET SERDE 'z.Y'");
    server
        .remote("skep.remote.allow=classes")
        .rows("ALTER TABLE t SET SERDEPROPERTIES ('a.class'='z.Y')");
  }

  @Test
  public void stockFormatsAndPropertiesWork() {
    User user = server.remote();
    List<String> clauses =
        List.of(
            "STORED AS SEQUENCEFILE",
            "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'"
                + " WITH SERDEPROPERTIES ('separatorChar'='|')",
            "ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'",
            "ROW FORMAT SERDE 'org.apache.hadoop.hive.ql.io.orc.OrcSerde' STORED AS"
                + " INPUTFORMAT 'org.apache.hadoop.hive.ql.io.orc.OrcInputFormat'"
                + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat'"
                + " TBLPROPERTIES ('transactional'='true', 'orc.compress'='SNAPPY',"
                + " 'compactor.mapreduce.map.memory.mb'='2048', 'comment'='in ${currency}')");
    for (String clause : clauses) {
      assertEquals(
          List.of("a"),
          user.rows(
              "CREATE TABLE t (s STRING) "
                  + clause
                  + "; INSERT INTO t VALUES ('a'); SELECT * FROM t; DROP TABLE t"));
    }
  }
}
