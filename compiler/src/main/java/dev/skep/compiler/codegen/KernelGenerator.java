package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.Kernel;
import dev.skep.exec.kernel.KernelOutput;
import dev.skep.semantic.expression.Column;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Generates one {@link Kernel}: the "produce" side, which loops over a batch and lets each operator
 * consume the row in turn. The conjuncts of a leading filter get loops of their own.
 *
 * @param input the columns of the batches that arrive
 * @param needed every column that the operators or their successors use
 * @param end generates the loop's last step, given the variable that holds the terminal
 */
record KernelGenerator(
    List<Column> input,
    List<StreamingOperator> operators,
    Set<Column> needed,
    BiFunction<Row, String, KernelOutput.Factory> end) {

  /** A kernel before it is compiled. */
  record Draft(ClassSource source, KernelOutput.Factory terminal) {}

  Draft generate(int splitLength) {
    ClassSource source = new ClassSource(splitLength);
    List<StreamingOperator> fused = operators;
    if (!operators.isEmpty() && operators.get(0) instanceof FilterOperator filter) {
      new SelectionCode(source, () -> new RowLoop(source, input, needed))
          .generate(filter.condition());
      fused = operators.subList(1, operators.size());
    }
    RowLoop loop = new RowLoop(source, input, needed);
    String terminal = loop.code.parameter(KernelOutput.class, "terminal");
    List<KernelOutput.Factory> made = new ArrayList<>();
    Iterator<StreamingOperator> remaining = fused.iterator();
    loop.produce(row -> consume(row, remaining, () -> made.add(end.apply(row, terminal))));
    loop.code.finish(
        "protected void process("
            + loop.parameters()
            + ", "
            + source.name(KernelOutput.class)
            + " terminal)",
        null);
    return new Draft(source, made.get(0));
  }

  private static void consume(Row row, Iterator<StreamingOperator> remaining, Runnable last) {
    if (remaining.hasNext()) {
      remaining.next().consume(row, () -> consume(row, remaining, last));
    } else {
      last.run();
    }
  }
}
