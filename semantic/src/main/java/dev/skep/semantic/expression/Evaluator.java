package dev.skep.semantic.expression;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.ScalarInvoker;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions one boxed value at a time, for constant folding and partition pruning. It
 * calls the methods that generated code calls, and keeps their state between evaluations.
 */
public final class Evaluator {
  /** A longer one, as in explode(split(space(n))), is left for the tasks and not kept in a plan. */
  private static final int LONGEST_ARRAY = 1 << 18;

  private final Settings settings;
  private final Warnings warnings;
  private final IdentityHashMap<Expression, ScalarInvoker> invokers = new IdentityHashMap<>();
  private final IdentityHashMap<InList, Candidates> candidates = new IdentityHashMap<>();

  /** An IN list's literals, sorted once, and the rest of it. */
  private record Candidates(Set<Object> constants, List<Expression> others) {
    static Candidates of(InList in) {
      Candidates split = new Candidates(new TreeSet<>(Values::compare), new ArrayList<>());
      for (Expression candidate : in.candidates()) {
        if (candidate instanceof Literal literal && literal.value() != null) {
          split.constants.add(literal.value());
        } else {
          split.others.add(candidate);
        }
      }
      return split;
    }
  }

  public Evaluator(Settings settings, Warnings warnings) {
    this.settings = settings;
    this.warnings = warnings;
  }

  /** The value of an expression without columns or subqueries. */
  public @Nullable Object evaluate(Expression expression) {
    Object value = value(expression, Map.of());
    if (value instanceof List<?> array && array.size() > LONGEST_ARRAY) {
      throw ErrorCode.LIMIT_EXCEEDED.raise("a constant array", LONGEST_ARRAY + " elements");
    }
    return Values.retain(value);
  }

  /** The value for one row, which maps each column used to its boxed value or to null. */
  public @Nullable Object evaluate(Expression expression, Map<Column, ?> row) {
    return Values.retain(value(expression, row));
  }

  private @Nullable Object value(Expression expression, Map<Column, ?> row) {
    if (expression instanceof Literal literal) {
      return literal.value();
    } else if (expression instanceof Column column && row.containsKey(column)) {
      return row.get(column);
    } else if (expression instanceof Call || expression instanceof Cast) {
      return call(expression, row);
    } else if (expression instanceof Comparison comparison) {
      return compare(comparison, row);
    } else if (expression instanceof And and) {
      return connect(and.terms(), false, row);
    } else if (expression instanceof Or or) {
      return connect(or.terms(), true, row);
    } else if (expression instanceof Not not) {
      return value(not.input(), row) instanceof Boolean flag ? !flag : null;
    } else if (expression instanceof IsNull test) {
      return value(test.input(), row) == null;
    } else if (expression instanceof Case choice) {
      return choose(choice, row);
    } else if (expression instanceof Coalesce coalesce) {
      return firstKnown(coalesce.operands(), row);
    } else if (expression instanceof InList in) {
      return contains(in, row);
    }
    throw new IllegalArgumentException("no value for " + expression);
  }

  private @Nullable Object call(Expression call, Map<Column, ?> row) {
    List<Expression> operands = call.children();
    @Nullable Object[] arguments = new Object[operands.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = evaluate(operands.get(i), row);
    }
    return invokers.computeIfAbsent(call, this::invoker).invoke(arguments);
  }

  private ScalarInvoker invoker(Expression expression) {
    List<Expression> operands = expression.children();
    ScalarFunction function =
        expression instanceof Call call
            ? call.function()
            : Conversions.cast(operands.get(0).type(), expression.type());
    return new ScalarInvoker(
        new CallSite(function, Literal.constantsAmong(operands), settings, warnings, 0));
  }

  private @Nullable Boolean compare(Comparison comparison, Map<Column, ?> row) {
    Object left = evaluate(comparison.left(), row);
    Object right = value(comparison.right(), row);
    if ((left == null || right == null) && comparison.kind() != Comparison.Kind.NULL_SAFE_EQUAL) {
      return null;
    }
    return comparison.kind().holds(Values.compare(left, right));
  }

  /** AND or OR: the first term that is {@code decisive} decides. */
  private @Nullable Boolean connect(List<Expression> terms, boolean decisive, Map<Column, ?> row) {
    Boolean result = !decisive;
    for (Expression term : terms) {
      Object value = value(term, row);
      if (value == null) {
        result = null;
      } else if (value.equals(decisive)) {
        return decisive;
      }
    }
    return result;
  }

  private @Nullable Object choose(Case choice, Map<Column, ?> row) {
    for (Case.Branch branch : choice.branches()) {
      if (value(branch.condition(), row) instanceof Boolean holds && holds) {
        return value(branch.result(), row);
      }
    }
    return value(choice.otherwise(), row);
  }

  private @Nullable Object firstKnown(List<Expression> operands, Map<Column, ?> row) {
    for (Expression operand : operands) {
      Object value = value(operand, row);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private @Nullable Boolean contains(InList in, Map<Column, ?> row) {
    Object sought = evaluate(in.value(), row);
    if (sought == null) {
      return null;
    }
    Candidates list = candidates.computeIfAbsent(in, Candidates::of);
    if (list.constants.contains(sought)) {
      return true;
    }
    Boolean result = false;
    for (Expression candidate : list.others) {
      Object value = value(candidate, row);
      if (value == null) {
        result = null;
      } else if (Values.compare(sought, value) == 0) {
        return true;
      }
    }
    return result;
  }
}
