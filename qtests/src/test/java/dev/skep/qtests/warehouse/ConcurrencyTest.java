package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.setting.Settings;
import dev.skep.session.Session;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Sessions on threads of their own share one warehouse. */
public class ConcurrencyTest {
  private static final int WRITERS = 4;
  private static final int ROUNDS = 5;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void insertsSurviveEachOtherAndARewriteWhileReadersSeeWholeStatements() throws Exception {
    run("CREATE TABLE t (a int) PARTITIONED BY (p int)");
    List<Callable<Object>> sessions = new ArrayList<>();
    for (int i = 0; i < WRITERS; i++) {
      sessions.add(() -> run("INSERT INTO t VALUES (1, 1), (-1, 2);".repeat(ROUNDS)));
    }
    sessions.add(() -> run("INSERT OVERWRITE TABLE t SELECT * FROM t;".repeat(ROUNDS)));
    sessions.add(
        () -> {
          assertEquals(
              Set.of("0"), Set.copyOf(run("SELECT nvl(sum(a), 0) FROM t;".repeat(2 * ROUNDS))));
          return "";
        });
    runTogether(sessions);
    assertEquals(List.of("" + 2 * WRITERS * ROUNDS), run("SELECT count(*) FROM t"));
  }

  @Test
  public void noUpdateIsLostWhileTheTableIsAltered() throws Exception {
    run("CREATE TABLE counter AS SELECT 0 AS n");
    List<Callable<Object>> sessions = new ArrayList<>();
    for (int i = 0; i < WRITERS; i++) {
      String alter = "ALTER TABLE counter SET TBLPROPERTIES ('writer" + i + "' = 'done')";
      sessions.add(
          () ->
              run(
                  "INSERT OVERWRITE TABLE counter SELECT n + 1 FROM counter;".repeat(ROUNDS)
                      + alter));
    }
    runTogether(sessions);
    assertEquals(List.of("" + WRITERS * ROUNDS), run("SELECT n FROM counter"));
    assertEquals(
        WRITERS,
        run("SHOW TBLPROPERTIES counter").stream().filter(row -> row.endsWith("done")).count());
  }

  private static void runTogether(List<Callable<Object>> sessions) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Object> result : threads.invokeAll(sessions)) {
        result.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private List<String> run(String script) {
    Settings settings =
        Settings.EMPTY.with(WarehouseSettings.DIRECTORY.key(), folder.getRoot().toString());
    try (Session session = Session.open(settings)) {
      return Printed.by(session, script);
    }
  }
}
