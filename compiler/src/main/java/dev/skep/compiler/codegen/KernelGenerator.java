package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.DictionaryFilterCache;
import dev.skep.exec.kernel.Kernel;
import dev.skep.exec.kernel.KernelOutput;
import dev.skep.exec.vector.Batch;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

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
  private static final int MAX_SELECTING_LOOPS = 8;

  /** A kernel before it is compiled. */
  record Draft(ClassSource source, KernelOutput.Factory terminal) {}

  Draft generate(int splitLength) {
    ClassSource source = new ClassSource(splitLength);
    List<StreamingOperator> fused = operators;
    if (!operators.isEmpty() && operators.get(0) instanceof FilterOperator filter) {
      select(source, filter.condition());
      fused = operators.subList(1, operators.size());
    }
    Loop loop = new Loop(source);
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

  private void select(ClassSource source, Expression condition) {
    Loop all = new Loop(source);
    for (Expression conjunct : selectingConjuncts(condition)) {
      all.code.when(all.count + " > 0", () -> narrow(source, all, conjunct));
    }
    all.code.finish("protected int select(" + all.parameters() + ")", all.count);
  }

  /** Prefers the loops that all kernels share, which the JIT compiles once. */
  private void narrow(ClassSource source, Loop all, Expression conjunct) {
    Code code = all.code;
    Optional<String> range = RangeCode.selector(code, conjunct);
    if (range.isPresent()) {
      all.narrow(range.get(), all.onlyColumn(conjunct));
      return;
    }
    String name = source.freshName("select");
    if (DictionaryCode.appliesTo(conjunct)) {
      int verdicts = source.add(new DictionaryFilterCache.Fresh());
      String cache = code.reference(DictionaryFilterCache.class, "cache", verdicts);
      all.narrow(cache + ".dropFailed", all.onlyColumn(conjunct));
      code.when("!" + cache + ".decidedAll", () -> all.narrow(name, all.batch));
      selectBy(
          new Loop(source),
          name,
          row -> DictionaryCode.of(row, conjunct).orElseThrow().test(conjunct, verdicts));
    } else {
      all.narrow(name, all.batch);
      selectBy(new Loop(source), name, row -> row.test(conjunct));
    }
  }

  /** Neighbours on the same columns, such as the two ends of a range, share a loop. */
  private static List<Expression> selectingConjuncts(Expression condition) {
    List<List<Expression>> groups = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(condition)) {
      boolean apart =
          groups.isEmpty()
              || (groups.size() < MAX_SELECTING_LOOPS
                  && !groups.get(groups.size() - 1).get(0).columns().equals(conjunct.columns()));
      if (apart) {
        groups.add(new ArrayList<>());
      }
      groups.get(groups.size() - 1).add(conjunct);
    }
    return groups.stream().map(Expressions::and).toList();
  }

  private void selectBy(Loop loop, String name, Function<Row, String> test) {
    Code code = loop.code;
    String kept = code.declare(int.class, "kept", "0");
    loop.produce(
        row -> {
          String passes = test.apply(row);
          code.assign(loop.rows + "[" + kept + "]", row.tracks().get(0).row());
          code.line(kept + " += " + passes + " ? 1 : 0;");
        });
    code.finish("private int " + name + "(" + loop.parameters() + ")", kept);
  }

  /** A method over the selected rows of a batch. */
  private final class Loop {
    final Code code;
    final String batch;
    final String rows;
    final String count;

    Loop(ClassSource source) {
      code = new Code(source);
      batch = code.parameter(Batch.class, "batch");
      rows = code.parameter(int[].class, "rows");
      count = code.parameter(int.class, "count");
    }

    String parameters() {
      return code.name(Batch.class) + " batch, int[] rows, int count";
    }

    /** The vector of the one column that an expression uses. */
    String onlyColumn(Expression expression) {
      int column = input.indexOf(expression.columns().iterator().next());
      return batch + ".column(" + column + ", " + rows + ", " + count + ")";
    }

    /** Calls a method that moves the rows that pass to the front, and counts them. */
    void narrow(String method, String source) {
      code.assign(count, method + "(" + source + ", " + rows + ", " + count + ")");
    }

    void produce(Consumer<Row> body) {
      String index = code.declare(int.class, "index", "0");
      code.loop(
          index + " < " + count,
          () -> {
            Row row = new Row(code, needed::contains);
            row.addTrack(
                batch,
                ", " + rows + ", " + count,
                code.declare(int.class, "row", rows + "[" + index + "]"),
                input);
            body.accept(row);
            code.line(index + "++;");
          });
    }
  }
}
