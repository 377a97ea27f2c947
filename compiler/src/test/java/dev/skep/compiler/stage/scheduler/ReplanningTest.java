package dev.skep.compiler.stage.scheduler;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.compiler.optimizer.SampleWarehouse;
import dev.skep.compiler.stage.Stage;
import dev.skep.compiler.stage.StageGraph;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageSettings;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.planner.Capacity;
import dev.skep.compiler.stage.planner.StagePlanner;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.plan.QueryPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.junit.ClassRule;
import org.junit.Test;

/**
 * Whatever sizes the stages prove to have, and in whatever order they end, the stages that start
 * are exactly those of a planner that knew all the sizes beforehand.
 */
public class ReplanningTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  private static final int SEEDS = 60;
  private static final long[] SIZES = {0, 100, 5_000, 60_000, 1 << 20, 1 << 28};

  private static final String STAR =
      "SELECT city, season, sum(amount) n FROM sales JOIN items i ON item = i.id JOIN shops s ON shop = s.id LEFT JOIN days d ON day = d.id WHERE kind < 9 GROUP BY city, season";

  private static final List<String> QUERIES =
      List.of(
          STAR + " ORDER BY n",
          "WITH x AS ("
              + STAR
              + ") SELECT a.n FROM x a JOIN x b ON a.n = b.season UNION ALL SELECT count(*) FROM x JOIN t ON n = a GROUP BY s",
          "SELECT k, rank() OVER (PARTITION BY m ORDER BY k) FROM (SELECT item k, max(day) m FROM sales JOIN u ON shop = a GROUP BY item) x FULL JOIN (SELECT kind, count(*) c FROM items WHERE id IN (SELECT a FROM v) GROUP BY kind) y ON m = c",
          "SELECT b, count(DISTINCT s) FROM t WHERE a NOT IN (SELECT amount FROM sales JOIN days ON day = id WHERE season = 1) AND EXISTS (SELECT 1 FROM sales WHERE item = b) GROUP BY b");

  private int plansChanged;

  @Test
  public void aStageThatHasStartedIsNeverPlannedOtherwise() {
    for (String query : QUERIES) {
      QueryPlan plan = WAREHOUSE.plan(query).plan();
      for (int seed = 0; seed < SEEDS; seed++) {
        simulate(plan, seed);
      }
    }
    assertTrue(plansChanged > QUERIES.size() * SEEDS);
  }

  private void simulate(QueryPlan plan, int seed) {
    Random random = new Random(seed);
    Settings settings =
        Settings.EMPTY
            .with(StageSettings.BROADCAST_BYTES.key(), "50000")
            .with(StageSettings.SINGLE_TASK_BYTES.key(), seed % 3 == 0 ? "4m" : "2000")
            .with(StageSettings.SMALL_TABLE_BYTES.key(), "40000")
            .with(StageSettings.SKEW_CHECK_BYTES.key(), "500000");
    StagePlanner planner =
        new StagePlanner(
            plan, WAREHOUSE.files(), settings, new Capacity(seed % 2 == 0, seed % 4 == 0, 1 << 30));
    StageQueue queue = new StageQueue(false, seed % 5 == 0 ? 1 << 20 : Long.MAX_VALUE);
    queue.follow(planner.plan(Map.of()));
    Map<StageId, String> started = new HashMap<>();
    List<Stage> running = new ArrayList<>();
    while (!queue.isDone()) {
      if (queue.hasNext() && (running.isEmpty() || random.nextBoolean())) {
        Stage stage = queue.next();
        assertTrue(queue.measured().keySet().containsAll(stage.reads()));
        started.put(stage.id(), describe(stage));
        running.add(stage);
      } else if (queue.isOutdated() && (running.isEmpty() || random.nextBoolean())) {
        queue.follow(planner.plan(queue.measured()));
        plansChanged++;
      } else {
        long bytes = SIZES[random.nextInt(SIZES.length)];
        Stage ended = running.remove(random.nextInt(running.size()));
        queue.finish(ended.id(), new StageStatistics(bytes / 16, bytes, List.of()));
      }
    }
    StageGraph informed = planner.plan(queue.measured());
    assertEquals(List.of(), informed.assumptions());
    assertEquals(
        "seed " + seed,
        informed.stages().stream().collect(Collectors.toMap(Stage::id, ReplanningTest::describe)),
        started);
  }

  private static String describe(Stage stage) {
    StringJoiner text = new StringJoiner("\n", stage.reads() + " " + stage.inClient(), "");
    for (Vertex vertex : stage.vertices()) {
      text.add(vertex.input().describe(StageId::hashCode) + " " + vertex.divisible());
      vertex.filters().forEach(filter -> text.add(filter.column() + " in " + filter.side().id()));
      vertex.buildSides().forEach(side -> text.add(side.id()));
      BroadcastState.bind(vertex, side -> new BroadcastState(side, List.of()))
          .operators()
          .forEach(operator -> text.add(operator.describe()));
      text.add(vertex.output().describe());
    }
    return text.toString().replaceAll("#\\d+", "");
  }
}
