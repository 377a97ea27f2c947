package dev.skep.compiler.stage.planner;

import dev.skep.compiler.stage.StageGraph;
import dev.skep.compiler.stage.StageId;
import dev.skep.compiler.stage.StageStatistics;
import dev.skep.compiler.statistics.Estimator;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.plan.QueryPlan;
import java.util.Map;

/** Plans one statement's stages, as often as measurements call for it. */
public final class StagePlanner {
  private final QueryPlan plan;
  private final TableFiles files;
  private final Settings settings;
  private final Capacity capacity;
  private final Estimator estimator;
  private final ScanPlanner scans;

  public StagePlanner(QueryPlan plan, TableFiles files, Settings settings, Capacity capacity) {
    this.plan = plan;
    this.files = files;
    this.settings = settings;
    this.capacity = capacity;
    estimator = new Estimator(files, plan.shared());
    scans = new ScanPlanner(files, estimator);
  }

  public Estimator estimator() {
    return estimator;
  }

  /**
   * The whole graph, with the stages that have run still in it.
   *
   * @param measured the outputs of those stages; estimates stand in for the others
   */
  public StageGraph plan(Map<StageId, StageStatistics> measured) {
    StageGraphBuilder graph = new StageGraphBuilder(measured);
    Exchanges exchanges = new Exchanges(graph, estimator, settings, capacity);
    OperatorPlanner operators = new OperatorPlanner(exchanges, scans);
    SinkPlanner sinks = new SinkPlanner(operators, exchanges, files, plan);
    plan.shared().forEach(shared -> graph.root(() -> operators.materialize(shared)));
    plan.sinks().forEach(sink -> graph.root(() -> sinks.plan(sink)));
    return graph.build();
  }
}
