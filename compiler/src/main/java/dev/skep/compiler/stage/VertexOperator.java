package dev.skep.compiler.stage;

import dev.skep.compiler.codegen.PipelineOperator;
import dev.skep.compiler.codegen.ProbeOperator;
import dev.skep.exec.kernel.BroadcastTable;

/** A link in a vertex's chain. */
public sealed interface VertexOperator {
  /** An operator that needs only the rows that reach it. */
  record Unary(PipelineOperator operator) implements VertexOperator {}

  /** A probe of another side's rows. It gets its table only when its stage is compiled. */
  record BroadcastJoin(ProbeOperator probe, BuildSide side) implements VertexOperator {
    public ProbeOperator probing(BroadcastTable table, boolean dropsEarly) {
      return new ProbeOperator(
          probe.kind(),
          probe.keys(),
          probe.built(),
          probe.shape(),
          probe.residual(),
          probe.mark(),
          table,
          dropsEarly);
    }
  }
}
