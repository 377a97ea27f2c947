package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.Alternatives;
import dev.skep.exec.kernel.DictionaryFilterCache;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Generates a kernel's leading filter, in which each conjunct narrows the selected rows. It prefers
 * the loops that all kernels share, which the JIT compiles once.
 */
final class SelectionCode {
  private static final int MAX_CONJUNCTS = 8;
  private static final int MAX_TESTS_UNDER_OR = 16;

  private final ClassSource source;
  private final Supplier<RowLoop> loops;
  private final RowLoop method;
  private final Code code;

  /** The variables that hold some rows and their count. */
  private record Selected(String rows, String count) {}

  SelectionCode(ClassSource source, Supplier<RowLoop> loops) {
    this.source = source;
    this.loops = loops;
    method = loops.get();
    code = method.code;
  }

  void generate(Expression condition) {
    narrowByAll(new Selected(method.rows, method.count), condition);
    code.finish("protected int select(" + method.parameters() + ")", method.count);
  }

  private void narrowByAll(Selected selected, Expression condition) {
    for (Expression conjunct : conjuncts(condition)) {
      code.when(selected.count + " > 0", () -> narrow(selected, conjunct));
    }
  }

  private void narrow(Selected selected, Expression conjunct) {
    Optional<String> range = RangeCode.selector(code, conjunct);
    if (range.isPresent()) {
      call(selected, range.get(), onlyVector(conjunct));
    } else if (DictionaryCode.appliesTo(conjunct)) {
      narrowByEntries(selected, conjunct);
    } else if (Expressions.disjuncts(conjunct).size() > 1
        && sharedTests(conjunct) <= MAX_TESTS_UNDER_OR) {
      narrowByAny(selected, conjunct);
    } else {
      narrowByLoop(selected, row -> row.test(conjunct));
    }
  }

  private void narrowByEntries(Selected selected, Expression conjunct) {
    int verdicts = source.add(new DictionaryFilterCache.Fresh());
    String cache = code.reference(DictionaryFilterCache.class, "cache", verdicts);
    call(selected, cache + ".dropFailed", onlyVector(conjunct));
    code.when(
        "!" + cache + ".decidedAll",
        () ->
            narrowByLoop(
                selected,
                row -> DictionaryCode.of(row, conjunct).orElseThrow().test(conjunct, verdicts)));
  }

  private void narrowByAny(Selected selected, Expression condition) {
    // A column is decoded only once, and the alternatives ask for different rows.
    condition.columns().forEach(column -> code.line(method.vector(column) + ";"));
    String any = code.resource(Alternatives.class, "any", new Alternatives.Fresh());
    String begin =
        "%s.begin(%s, %s, %s)".formatted(any, method.batch, selected.rows, selected.count);
    Selected trial =
        new Selected(
            code.declare(int[].class, "trial", begin), code.declare(int.class, "left", "0"));
    for (Expression alternative : Expressions.disjuncts(condition)) {
      code.assign(trial.count, any + ".next()");
      narrowByAll(trial, alternative);
      code.line(any + ".pass(" + trial.count + ");");
    }
    code.assign(selected.count, any + ".end()");
  }

  private void narrowByLoop(Selected selected, Function<Row, String> test) {
    String name = source.freshName("select");
    call(selected, name, method.batch);
    RowLoop loop = loops.get();
    String kept = loop.code.declare(int.class, "kept", "0");
    loop.produce(
        row -> {
          String passes = test.apply(row);
          loop.code.assign(loop.rows + "[" + kept + "]", row.tracks().get(0).row());
          loop.code.line(kept + " += " + passes + " ? 1 : 0;");
        });
    loop.code.finish("private int " + name + "(" + loop.parameters() + ")", kept);
  }

  /** Calls a method that moves the rows that pass to the front, and counts them. */
  private void call(Selected selected, String name, String input) {
    code.assign(
        selected.count, "%s(%s, %s, %s)".formatted(name, input, selected.rows, selected.count));
  }

  private String onlyVector(Expression expression) {
    return method.vector(expression.columns().iterator().next());
  }

  /** How many shared loops decide a condition; more than is allowed if they cannot. */
  private static int sharedTests(Expression condition) {
    if (RangeCode.appliesTo(condition) || DictionaryCode.appliesTo(condition)) {
      return 1;
    }
    List<Expression> alternatives = Expressions.disjuncts(condition);
    List<Expression> parts = alternatives.size() > 1 ? alternatives : conjuncts(condition);
    return parts.size() == 1
        ? MAX_TESTS_UNDER_OR + 1
        : parts.stream().mapToInt(SelectionCode::sharedTests).sum();
  }

  /** Neighbours on the same columns, such as the two ends of a range, share a loop. */
  private static List<Expression> conjuncts(Expression condition) {
    List<List<Expression>> groups = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(condition)) {
      boolean apart =
          groups.isEmpty()
              || (groups.size() < MAX_CONJUNCTS
                  && !groups.get(groups.size() - 1).get(0).columns().equals(conjunct.columns()));
      if (apart) {
        groups.add(new ArrayList<>());
      }
      groups.get(groups.size() - 1).add(conjunct);
    }
    return groups.stream().map(Expressions::and).toList();
  }
}
