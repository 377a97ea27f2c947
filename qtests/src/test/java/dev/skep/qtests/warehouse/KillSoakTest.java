package dev.skep.qtests.warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.qtests.changes.ChangeLayout;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Assume;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;

/**
 * Kills a process at a random moment of its MERGEs and compactions. The table must then be as the
 * last reported round left it, or the one after. Runs only with {@code -Dskep.soak.kills=N}.
 */
@RunWith(Parameterized.class)
public class KillSoakTest {
  private static final int ROWS = 6000;
  private static final int SHIFT = 100;
  private static final int ROUNDS_IN_SCRIPT = 100;
  private static final int MOST_MILLIS = 1500;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final ChangeLayout layout;

  public KillSoakTest(ChangeLayout layout) {
    this.layout = layout;
  }

  @Parameters(name = "{0}")
  public static List<ChangeLayout> layouts() {
    return ChangeLayout.picked();
  }

  @Test
  public void theTableStaysWhole() throws Exception {
    int kills = Integer.getInteger("skep.soak.kills", 0);
    Assume.assumeTrue(kills > 0);
    TestWarehouse warehouse = TestWarehouse.local(folder.newFolder().toPath());
    warehouse.run(
        """
        %s;
        CREATE TABLE numbers AS SELECT n FROM (SELECT posexplode(split(space(%d), ' ')) AS (n, x)) s;
        INSERT INTO t SELECT n, 'row', 0, n %% 3 FROM numbers WHERE n < %d"""
            .formatted(layout.create(), ROWS + SHIFT - 1, ROWS));
    Random random = new Random(Integer.getInteger("skep.soak.seed", 0));
    int round = 0;
    for (int kill = 0; kill < kills; kill++) {
      int reported = runAndKill(warehouse, round, random);
      List<String> found = warehouse.run("SELECT id, amount FROM t ORDER BY id");
      round = Integer.parseInt(found.get(0).split("\t")[0]) / SHIFT;
      assertTrue(round + " after " + reported, round == reported || round == reported + 1);
      assertEquals("after kill " + kill, rowsAfter(round), found);
    }
    assertEquals(List.of(), warehouse.journal());
  }

  /** Each round deletes the lowest ids, adds as many higher ones, and updates every fifth row. */
  private static String merge(int round) {
    return """
        MERGE INTO t USING (SELECT n + %1$d AS id FROM numbers) s ON t.id = s.id
        WHEN MATCHED AND t.id < %2$d THEN DELETE
        WHEN MATCHED AND t.id %% 5 = 0 THEN UPDATE SET amount = t.amount + 1
        WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'row', if(s.id %% 5 = 0, %3$d, 0), s.id %% 3);
        SELECT %3$d;
        """
        .formatted(SHIFT * (round - 1), SHIFT * round, round);
  }

  private static List<String> rowsAfter(int round) {
    return IntStream.range(SHIFT * round, SHIFT * round + ROWS)
        .mapToObj(id -> id + "\t" + (id % 5 == 0 ? round : 0))
        .toList();
  }

  /** Returns the last round that the process reported. */
  private int runAndKill(TestWarehouse warehouse, int done, Random random) throws Exception {
    StringBuilder script = new StringBuilder();
    List<String> maintenance = layout.maintenance();
    for (int round = done + 1; round <= done + ROUNDS_IN_SCRIPT; round++) {
      script.append(merge(round));
      if (!maintenance.isEmpty()) {
        script.append(maintenance.get(random.nextInt(maintenance.size()))).append(";\n");
      }
    }
    Path errors = folder.newFile().toPath();
    Path file = Files.writeString(folder.newFile().toPath(), script);
    Process child =
        warehouse
            .process(List.of("-S", "-f", file.toString()), folder.getRoot().toPath())
            .redirectError(errors.toFile())
            .start();
    try (BufferedReader output = child.inputReader(StandardCharsets.UTF_8)) {
      String first = output.readLine();
      Thread.sleep(random.nextInt(MOST_MILLIS));
      assertTrue(Files.readString(errors), child.isAlive());
      // Unlike the process's own method, this leaves its output open.
      child.toHandle().destroyForcibly();
      child.waitFor();
      return Stream.concat(Stream.of(first), output.lines())
          .filter(line -> line.matches("\\d+"))
          .mapToInt(Integer::parseInt)
          .max()
          .orElse(done);
    } finally {
      child.destroyForcibly();
    }
  }
}
