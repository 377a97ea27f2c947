package dev.skep.compiler.codegen;

import dev.skep.exec.hash.JoinShape;
import dev.skep.exec.kernel.BroadcastTable;
import dev.skep.exec.kernel.ShuffleJoin;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The probe side of a hash join; the row is the left side and the table the right.
 *
 * @param keys the row's keys, one for each of the shape's
 * @param built the table's columns, keys first
 * @param residual what must hold besides equal keys
 * @param broadcast the table that all tasks share; null in a {@link ShuffleJoin}, which alone can
 *     keep the unmatched rows of the right side
 * @param dropsEarly whether the rows that it drops may be kept from the kernel's earlier operators
 */
public record ProbeOperator(
    Join.Kind kind,
    List<? extends Expression> keys,
    List<Column> built,
    JoinShape shape,
    Expression residual,
    @Nullable Column mark,
    @Nullable BroadcastTable broadcast,
    boolean dropsEarly)
    implements StreamingOperator {

  public ProbeOperator(
      Join.Kind kind,
      List<? extends Expression> keys,
      List<Column> built,
      JoinShape shape,
      Expression residual,
      @Nullable Column mark,
      @Nullable BroadcastTable broadcast) {
    this(kind, keys, built, shape, residual, mark, broadcast, false);
  }

  @Override
  public void consume(Row row, Runnable downstream) {
    new ProbeLoop(this, row).generate(downstream);
  }

  @Override
  public Set<Column> needs(Set<Column> output) {
    Set<Column> needed =
        PipelineOperator.passedAndUsed(
            output,
            mark == null ? List.of() : List.of(mark),
            Operator.concat(keys, List.of(residual)));
    built.forEach(needed::remove);
    return needed;
  }

  @Override
  public boolean observesRows() {
    return broadcast == null || kind == Join.Kind.SINGLE || !residual.deterministic();
  }

  @Override
  public String describe() {
    return (broadcast == null ? "ShuffleJoin " : "BroadcastJoin ")
        + kind
        + " "
        + keys
        + " = "
        + built.subList(0, keys.size())
        + (residual.equals(Literal.TRUE) ? "" : " where " + residual);
  }
}
