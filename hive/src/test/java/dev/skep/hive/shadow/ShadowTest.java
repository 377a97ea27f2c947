package dev.skep.hive.shadow;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.statement.SemanticAnalyzerFactory;
import dev.skep.tables.shadow.ShadowPolicy;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Shadow runs on the embedded catalog. */
public class ShadowTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private ShadowTrial trial;

  @Before
  public void makeWarehouse() {
    Path root = folder.getRoot().toPath();
    String warehouse = root.resolve("warehouse").toString();
    trial = new ShadowTrial(Settings.EMPTY.with("hive.metastore.warehouse.dir", warehouse), root);
    trial.reset();
  }

  /** Whoever adds a kind of statement must decide on its policy, and add it to every-kind.hql. */
  @Test
  public void everyKindOfStatementHasAPolicyAndATrial() throws IOException {
    Set<AstKind> tried = new HashSet<>();
    for (String line : EveryKind.scripts()) {
      for (String statement : line.replaceAll("\\$\\{(first|second)}", "1").split("; ")) {
        if (!statement.matches("(!|dfs |SET |RESET).*")) {
          tried.add(ShadowPolicy.kindOf(Parser.parse(SourceText.of("line", statement))));
        }
      }
    }
    List<AstKind> kinds = Stream.of(AstKind.values()).filter(ShadowTest::isKind).toList();
    assertEquals(
        List.of(), kinds.stream().filter(kind -> ShadowPolicy.of(kind).isEmpty()).toList());
    assertEquals(
        List.of(),
        Stream.of(AstKind.values())
            .filter(kind -> ShadowPolicy.of(kind).isPresent() && !tried.contains(kind))
            .toList());
  }

  /** An inherited default would silently take the place of what the real layout does. */
  @Test
  public void theShadowPassesOnAllThatLayoutsAndWritersCanDo() throws ClassNotFoundException {
    for (String name : List.of("ShadowLayout", "ShadowWriter")) {
      Method[] methods = Class.forName("dev.skep.tables.shadow." + name).getMethods();
      assertEquals(List.of(), Stream.of(methods).filter(Method::isDefault).toList());
    }
  }

  @Test
  public void noKindOfStatementChangesProduction() throws IOException {
    EveryKind.leavesProductionAlone(trial);
  }

  /** {@code -Dskep.random.count} makes a soak of it. */
  @Test
  public void randomWritesAgreeWithProduction() throws IOException {
    for (int seed = 0; seed < Integer.getInteger("skep.random.count", 1); seed++) {
      RandomWrites.agreeWithProduction(trial, seed, 6);
    }
  }

  @Test
  public void foldersAreReadWhereTheyWereWritten() throws IOException {
    file("in/day=1/f", "id\n1\n");
    file("in/day=2/f", "id\n2\n");
    file("late/f", "id\n3\n");
    file("out/f", "4\n");
    trial.really("CREATE EXTERNAL TABLE outs (id int) LOCATION '${root}/out'");
    String rows =
        trial.inShadowThenReally(
            """
            CREATE EXTERNAL TABLE raw (id int) PARTITIONED BY (day int) LOCATION '${root}/in'
              TBLPROPERTIES ('skip.header.line.count' = '1');
            ALTER TABLE raw ADD PARTITION (day = 1) PARTITION (day = 3) LOCATION '${root}/late';
            INSERT OVERWRITE DIRECTORY '${root}/in/day=4' SELECT explode(array(5, 5));
            MSCK REPAIR TABLE raw;
            SELECT * FROM raw ORDER BY day;
            INSERT OVERWRITE DIRECTORY '${root}/out' SELECT id * 10 FROM outs;
            INSERT OVERWRITE DIRECTORY '${root}/out' SELECT id + 1L FROM outs;
            SELECT * FROM outs;
            CREATE EXTERNAL TABLE e (id int) PARTITIONED BY (p int) LOCATION '${root}/e';
            INSERT INTO e VALUES (6, 1), (7, 2); DROP TABLE e;
            CREATE EXTERNAL TABLE e (id int) PARTITIONED BY (p int) LOCATION '${root}/e';
            ALTER TABLE e ADD PARTITION (p = 2); SELECT * FROM e; DROP TABLE e;
            CREATE EXTERNAL TABLE again (id int) LOCATION '${root}/out';
            INSERT INTO again VALUES (8); SELECT * FROM outs ORDER BY id;
            """);
    assertTrue(rows, rows.endsWith("1\t1\n2\t2\n3\t3\n5\t4\n41\n7\t2\n8\n41\n"));
    file("e/p=2/more", "9\n");
    String report = trial.compare();
    assertTrue(report, report.contains("only in A: p=2, id=9\n"));
  }

  @Test
  public void filesAreLoadedExportedAndImported() throws IOException {
    file("more.txt", "2\n");
    trial.really(
        "CREATE TABLE t AS SELECT 1 AS id; CREATE TABLE p (id int) PARTITIONED BY (k int)");
    String rows =
        trial.inShadowThenReally(
            """
            LOAD DATA LOCAL INPATH '${root}/more.txt' INTO TABLE t;
            INSERT INTO p SELECT id, id FROM t;
            EXPORT TABLE p TO '${root}/export'; IMPORT TABLE q FROM '${root}/export';
            ALTER TABLE q PARTITION (k = 1) RENAME TO PARTITION (k = 3);
            ALTER TABLE p EXCHANGE PARTITION (k = 3) WITH TABLE q;
            SELECT * FROM p ORDER BY k; SELECT * FROM q""");
    assertEquals("1\t1\n2\t2\n1\t3\n2\t2\n", rows);
  }

  @Test
  public void definitionsChangeWithoutACopy() throws IOException {
    file("p/k=1/f", "1\u00012\n");
    trial.really(
        """
        CREATE EXTERNAL TABLE p (a int) PARTITIONED BY (k int) LOCATION '${root}/p'; MSCK REPAIR TABLE p;
        CREATE TABLE s AS SELECT 1 AS id, 1 AS k UNION ALL SELECT 2, 2;
        CREATE MATERIALIZED VIEW m PARTITIONED ON (k) AS SELECT * FROM s""");
    String rows =
        trial.inShadowThenReally(
            """
            ALTER TABLE p ADD COLUMNS (b int) CASCADE; SELECT * FROM p;
            CREATE TABLE next AS SELECT * FROM s WHERE k = 2;
            DROP TABLE s; ALTER TABLE next RENAME TO s;
            ALTER MATERIALIZED VIEW m REBUILD; SELECT * FROM m; SHOW TABLES""");
    assertEquals("1\t2\t1\n2\t2\nm\np\ns\n", rows);
    assertEquals("", trial.really("SHOW PARTITIONS sh.p"));
  }

  @Test
  public void aRenamedTableKeepsItsRowsWhenAnotherTakesItsPlace() throws IOException {
    trial.really(
        "CREATE TABLE t AS SELECT 1 AS id; "
            + "CREATE TABLE p PARTITIONED BY (k) STORED AS ORC AS SELECT 2 AS id, 1 AS k");
    String rows =
        trial.inShadowThenReally(
            """
            ALTER TABLE t RENAME TO t_old; CREATE TABLE t LIKE t_old; INSERT INTO t VALUES (3);
            ALTER TABLE p RENAME TO p_old; CREATE TABLE p LIKE p_old; INSERT INTO p VALUES (4, 1);
            ALTER TABLE p_old SET TBLPROPERTIES ('transactional' = 'true');
            INSERT INTO p_old VALUES (5, 1);
            SELECT * FROM t_old; SELECT id FROM p_old ORDER BY id""");
    assertEquals("1\n2\n5\n", rows);
  }

  private void file(String name, String text) throws IOException {
    Path path = trial.root().resolve(name);
    Files.createDirectories(path.getParent());
    Files.writeString(path, text);
  }

  /** Whether a statement's root has an analyzer, or the kind is one of ALTER's changes. */
  private static boolean isKind(AstKind kind) {
    if (kind.name().matches("TOK_ALTER(TABLE|VIEW).*")) {
      return !kind.name().matches("TOK_ALTER(TABLE|VIEW)(|_EXECUTE|_CHANGECOL_AFTER_POSITION)");
    }
    try {
      SemanticAnalyzerFactory.analyzerFor(AstNode.of(kind, SourceText.of("kind", " ").at(0, 1)));
      return true;
    } catch (SkepException unsupported) {
      return false;
    }
  }
}
