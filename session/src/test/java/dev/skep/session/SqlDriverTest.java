package dev.skep.session;

import static dev.skep.session.EngineRule.rows;
import static org.junit.Assert.assertEquals;

import dev.skep.exec.error.SourceText;
import dev.skep.semantic.analyzer.Entity;
import java.util.List;
import java.util.Objects;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class SqlDriverTest {
  @Rule public final EngineRule skep = new EngineRule();
  private final StatementScope scope = new StatementScope(() -> false);
  private Session other;
  private SqlDriver driver;
  private StatementState state;

  @Before
  public void createTables() {
    other = skep.open("bob");
    other.set("skep.lock.timeout", "5");
    rows(other, "CREATE TABLE t AS SELECT 7 AS n; CREATE TABLE u (n INT)");
    driver = new SqlDriver(skep.engine, new Resources(skep.engine.kernels()), new LiveExecutor());
    Output unused =
        header -> {
          throw new AssertionError("nothing is delivered");
        };
    state = new StatementState(other.settings(), unused, scope);
  }

  @After
  public void close() {
    scope.close();
    driver.close();
  }

  @Test
  public void aPreparedStatementKnowsItsTablesAndHoldsNoLock() {
    PreparedSql sql = driver.prepare(SourceText.of("", "INSERT INTO u SELECT n FROM t"), state);
    assertEquals(List.of("t"), names(sql.statement().inputs()));
    assertEquals(List.of("u"), names(sql.statement().outputs()));
    assertEquals(List.of(), rows(other, "INSERT OVERWRITE TABLE t SELECT 8; SELECT * FROM u"));

    assertEquals(new StatementResult.Done(), driver.execute(sql, state));
    scope.close();
    assertEquals(List.of("8"), rows(other, "SELECT * FROM u"));
  }

  @Test
  public void aTableThatChangedSincePreparingIsAnalyzedAgain() {
    PreparedSql sql = driver.prepare(SourceText.of("", "SELECT * FROM t"), state);
    rows(other, "ALTER TABLE t ADD COLUMNS (m STRING)");
    StatementResult.Rows result = (StatementResult.Rows) driver.execute(sql, state);
    assertEquals(
        List.of("n", "m"),
        result.header().names().stream().map(name -> name.replace("t.", "")).toList());
  }

  private static List<String> names(List<Entity> entities) {
    return entities.stream()
        .filter(entity -> entity.kind() == Entity.Kind.TABLE)
        .map(entity -> Objects.requireNonNull(entity.table()).name().table())
        .toList();
  }
}
