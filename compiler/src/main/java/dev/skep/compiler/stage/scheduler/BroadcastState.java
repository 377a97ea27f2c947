package dev.skep.compiler.stage.scheduler;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.PipelineOperator;
import dev.skep.compiler.codegen.StreamingOperator;
import dev.skep.compiler.stage.BuildSide;
import dev.skep.compiler.stage.JoinFilter;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexOperator;
import dev.skep.compiler.stage.VertexOperator.BroadcastJoin;
import dev.skep.exec.hash.JoinShape;
import dev.skep.exec.job.Broadcast;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.kernel.BroadcastKeys;
import dev.skep.exec.kernel.BroadcastTable;
import dev.skep.exec.kernel.RuntimeFilter;
import dev.skep.semantic.expression.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A build side's rows, and the table and key filters that all its readers here share. */
final class BroadcastState {
  private final Broadcast rows;
  private final Map<Integer, BroadcastKeys> keys = new HashMap<>();
  private @Nullable BroadcastTable table;

  /** Without {@code producers}, it serves only to describe a pipeline or generate its code. */
  BroadcastState(BuildSide side, List<MapInput> producers) {
    rows = new Broadcast(Column.types(side.columns()), producers);
  }

  /** A vertex's filters and operators, bound to the broadcasts that they read. */
  static Pipeline bind(Vertex vertex, Function<BuildSide, BroadcastState> states) {
    List<Column> input = vertex.input().columns();
    List<RuntimeFilter> filters = new ArrayList<>();
    for (JoinFilter filter : vertex.filters()) {
      BroadcastKeys keys = states.apply(filter.side()).keys(filter.key());
      filters.add(new RuntimeFilter(input.indexOf(filter.column()), keys));
    }
    List<PipelineOperator> operators = new ArrayList<>();
    boolean observed = false;
    for (VertexOperator operator : vertex.operators()) {
      PipelineOperator bound =
          operator instanceof BroadcastJoin join
              ? join.probing(states.apply(join.side()).table(join.probe().shape()), !observed)
              : ((VertexOperator.Unary) operator).operator();
      operators.add(bound);
      // Any other operator ends the kernel.
      observed = bound instanceof StreamingOperator fused && (observed || fused.observesRows());
    }
    return new Pipeline(input, List.copyOf(filters), List.copyOf(operators));
  }

  Broadcast rows() {
    return rows;
  }

  void release() {
    keys.values().forEach(BroadcastKeys::release);
    if (table != null) {
      table.release();
    }
  }

  private BroadcastKeys keys(int column) {
    return keys.computeIfAbsent(column, unused -> new BroadcastKeys(rows, column));
  }

  private BroadcastTable table(JoinShape shape) {
    if (table == null) {
      table = new BroadcastTable(rows, shape);
    }
    return table;
  }
}
