package dev.skep.qtests.changes;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.vector.BatchSink;
import dev.skep.qtests.Mode;
import dev.skep.qtests.warehouse.Printed;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import dev.skep.session.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;

/**
 * Runs random histories of changes on each layout, against a model. {@code -Dskep.history.count}
 * and {@code -Dskep.history.seed} give more and other histories.
 */
@RunWith(Parameterized.class)
public class ChangeHistoryTest {
  private static final int STEPS = 12;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final ChangeLayout layout;
  private final List<String> history = new ArrayList<>();
  private final List<String> rows = new ArrayList<>();
  private @Nullable Long rowsChanged;

  public ChangeHistoryTest(ChangeLayout layout) {
    this.layout = layout;
  }

  @Parameters(name = "{0}")
  public static List<ChangeLayout> layouts() {
    return ChangeLayout.picked();
  }

  @Test
  public void theTableFollowsTheModel() throws IOException {
    int first = Integer.getInteger("skep.history.seed", 0);
    for (int seed = first; seed < first + Integer.getInteger("skep.history.count", 1); seed++) {
      Mode mode = Mode.values()[(seed + layout.ordinal()) % Mode.values().length];
      history.clear();
      history.add("-- seed " + seed + " in the mode " + mode);
      try (Session session = Session.open(mode.settings(folder.newFolder().toPath()))) {
        follow(session, new Random(1000L * seed + layout.ordinal()));
      } catch (SkepException e) {
        throw new AssertionError(story(), e);
      }
    }
  }

  private void follow(Session session, Random random) {
    ModelTable model = new ModelTable(random);
    run(session, layout.create());
    for (int step = 0; step < STEPS; step++) {
      ModelTable.Change change = model.next();
      if (Objects.equals(change.rowsChanged(), -1L)) {
        SkepException failure = assertThrows(SkepException.class, () -> run(session, change.sql()));
        assertEquals(story(), ErrorCode.MERGE_CARDINALITY, failure.code());
      } else {
        run(session, change.sql());
        assertEquals(story(), change.rowsChanged(), rowsChanged);
      }
      List<String> maintenance = layout.maintenance();
      if (!maintenance.isEmpty() && random.nextInt(4) == 0) {
        run(session, maintenance.get(random.nextInt(maintenance.size())));
      }
      run(session, "SELECT * FROM t");
      assertEquals(story(), model.sortedRows(), rows.stream().sorted().toList());
    }
  }

  private void run(Session session, String sql) {
    history.add(sql);
    rows.clear();
    session.execute(
        sql,
        new Output() {
          @Override
          public BatchSink rows(ResultHeader header) {
            return Printed.into(rows);
          }

          @Override
          public void finished(Outcome outcome) {
            rowsChanged = outcome.rowsChanged();
          }
        });
  }

  private String story() {
    return String.join(";\n", history);
  }
}
