package dev.skep.compiler.optimizer.analysis;

import dev.skep.exec.value.Values;
import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Case;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Coalesce;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known of expressions while all of some columns are NULL. */
public final class Nulls {
  private final Set<Column> columns;

  private Nulls(Set<Column> columns) {
    this.columns = columns;
  }

  /** Whether a condition cannot be true while all of some columns are NULL. */
  public static boolean rejected(Expression condition, Set<Column> columns) {
    return new Nulls(columns).neverTrue(condition);
  }

  private boolean neverTrue(Expression condition) {
    if (condition instanceof And and) {
      return and.terms().stream().anyMatch(this::neverTrue);
    } else if (condition instanceof Or or) {
      return or.terms().stream().allMatch(this::neverTrue);
    }
    Literal known = constant(condition);
    return known != null && !known.equals(Literal.TRUE);
  }

  private boolean isNull(Expression value) {
    Literal known = constant(value);
    return known != null && known.value() == null;
  }

  /** The expression's value, or null if it depends on more. */
  private @Nullable Literal constant(Expression value) {
    if (value instanceof Literal literal) {
      return literal;
    } else if (value instanceof Comparison comparison) {
      return compare(comparison);
    } else if (value instanceof Case choice) {
      return choose(choice);
    } else if (value instanceof Coalesce coalesce) {
      for (Expression operand : coalesce.operands()) {
        Literal known = constant(operand);
        if (known == null || known.value() != null) {
          return known;
        }
      }
      return Literal.nullOf(value.type());
    } else if (value instanceof IsNull test) {
      Literal known = constant(test.input());
      return known == null ? null : Literal.of(known.value() == null);
    } else if (value instanceof Not not) {
      Literal known = constant(not.input());
      return known != null && known.value() instanceof Boolean truth ? Literal.of(!truth) : known;
    }
    return passesNullOn(value) ? Literal.nullOf(value.type()) : null;
  }

  private boolean passesNullOn(Expression value) {
    if (value instanceof Call call) {
      return IntStream.range(0, call.arguments().size())
          .anyMatch(i -> isNull(call.arguments().get(i)) && !call.function().acceptsNull(i));
    } else if (value instanceof InList in) {
      return isNull(in.value());
    } else if (value instanceof Cast cast) {
      return isNull(cast.input());
    }
    return value instanceof Column column && columns.contains(column);
  }

  private @Nullable Literal compare(Comparison comparison) {
    Literal left = constant(comparison.left());
    Literal right = constant(comparison.right());
    boolean someNull =
        (left != null && left.value() == null) || (right != null && right.value() == null);
    if (someNull && comparison.kind() != Comparison.Kind.NULL_SAFE_EQUAL) {
      return Literal.nullOf(comparison.type());
    }
    return left == null || right == null
        ? null
        : Literal.of(comparison.kind().holds(Values.compare(left.value(), right.value())));
  }

  private @Nullable Literal choose(Case choice) {
    boolean mayBeNull = false;
    Expression result = choice.otherwise();
    for (Case.Branch branch : choice.branches()) {
      if (Literal.TRUE.equals(constant(branch.condition()))) {
        result = branch.result();
        break;
      } else if (!neverTrue(branch.condition())) {
        if (!isNull(branch.result())) {
          return null;
        }
        mayBeNull = true;
      }
    }
    Literal known = constant(result);
    return mayBeNull && known != null && known.value() != null ? null : known;
  }
}
