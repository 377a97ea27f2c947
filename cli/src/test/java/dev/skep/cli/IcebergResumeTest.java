package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** A process dies just before or after an Iceberg table's own commit, and others may write on. */
public class IcebergResumeTest {
  private static final String APPEND = "INSERT INTO ice VALUES (2)";
  private static final String ROWS = "SELECT a FROM ice ORDER BY a";

  @Rule public final CommandRule skep = new CommandRule();

  @Before
  public void createTable() {
    skep.sql("CREATE TABLE ice STORED BY ICEBERG AS SELECT 1 AS a");
  }

  @Test
  public void aSnapshotIsRecognizedAmongLaterOnes() throws IOException {
    dieAfter(APPEND);
    skep.sql("INSERT INTO ice VALUES (3)");
    assertResumes(APPEND);
    dieBefore(APPEND);
    skep.sql("INSERT INTO ice VALUES (4)");
    assertResumes(APPEND);
    assertEquals("1\n2\n2\n3\n4\n", skep.sql(ROWS));
  }

  @Test
  public void afterItsExpiryTheUserMustDecide() throws IOException {
    dieBefore(APPEND);
    skep.sql(
        """
        INSERT INTO ice VALUES (3); INSERT INTO ice VALUES (4);
        ALTER TABLE ice EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 1""");
    Result refused = resume(APPEND);
    assertTrue(refused.err(), refused.err().contains("default.ice has changed too much"));
    assertResumes("SET skep.resume.undecided=rerun;" + APPEND);
    assertEquals("1\n2\n3\n4\n", skep.sql(ROWS));
  }

  @Test
  public void definitionsChangeOnce() throws IOException {
    skep.sql("CREATE TABLE plain STORED AS PARQUET AS SELECT 5 AS a");
    String[] statements = {
      "ALTER TABLE ice ADD COLUMNS (b%d int)",
      "ALTER TABLE ice CREATE TAG g%d",
      "CREATE TABLE made%d (a int) STORED BY ICEBERG"
    };
    for (String statement : statements) {
      dieBefore(statement.formatted(1));
      assertResumes(statement.formatted(1));
      dieAfter(statement.formatted(2));
      assertResumes(statement.formatted(2));
    }
    dieAfter("ALTER TABLE plain CONVERT TO ICEBERG");
    assertResumes("ALTER TABLE plain CONVERT TO ICEBERG");
    assertEquals(
        "1\tNULL\tNULL\n1\n1\n0\n0\n1\n",
        skep.sql(
            """
            SELECT * FROM ice; SELECT a FROM default.ice.tag_g1; SELECT a FROM default.ice.tag_g2;
            SELECT count(*) FROM made1; SELECT count(*) FROM made2;
            SELECT count(*) FROM default.plain.snapshots"""));
  }

  @Test
  public void onlyItsOwnFilesAreClearedFromTheFolderOfATableThatNeverCameToBe() throws IOException {
    String create = "CREATE TABLE %1$s STORED BY ICEBERG LOCATION '%2$s/%1$s' AS SELECT 7 AS a";
    String first = create.formatted("one", skep.getRoot());
    dieBefore(first);
    assertResumes(first);
    assertEquals("7\n", skep.sql("SELECT * FROM one"));
    String second = create.formatted("two", skep.getRoot());
    dieBefore(second);
    String foreign = skep.file("two/data/part-0.parquet", "someone's");
    String refusal = resume(second).err();
    assertTrue(refusal, refusal.contains("it holds files"));
    assertTrue(Files.exists(Path.of(foreign)));
  }

  @Test
  public void aDropThatHadNotYetDeletedItsFilesIsFinished() throws IOException {
    skep.sql("ALTER TABLE ice SET TBLPROPERTIES ('external.table.purge' = 'true')");
    FileUtils.copyDirectory(skep.path("warehouse/ice").toFile(), skep.path("saved").toFile());
    dieAfter("DROP TABLE ice");
    Files.move(skep.path("saved"), skep.path("warehouse/ice"));
    assertResumes("DROP TABLE ice");
    assertFalse(Files.exists(skep.path("warehouse/ice")));
  }

  /** The journal's first step comes after the table's own commit. */
  private void dieAfter(String statement) throws IOException {
    assertNotEquals(0, resume("SET skep.test.commit.crash=1;" + statement).status());
  }

  /** Takes the catalog back, which leaves all that the statement wrote before its swap. */
  private void dieBefore(String statement) throws IOException {
    Path catalog = skep.path("warehouse/.skep/catalog.db");
    byte[] before = Files.readAllBytes(catalog);
    dieAfter(statement);
    Files.write(catalog, before);
  }

  private void assertResumes(String script) throws IOException {
    assertEquals(new Result(0, "", ""), resume(script));
  }

  private Result resume(String script) throws IOException {
    return skep.run("-S", "--resume", "-f", skep.file("job.hql", script));
  }
}
