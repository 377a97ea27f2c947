package dev.skep.semantic.plan;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins two inputs. Equalities between the sides, null-safe or not, become hash keys; where there
 * is a choice, the right side is the one held in memory.
 *
 * @param mark a MARK join's added column
 */
public record Join(
    Kind kind, Operator left, Operator right, Expression condition, @Nullable Column mark)
    implements Operator {
  /** What becomes of the rows with and without a match. */
  public enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** The left rows that have a match. */
    SEMI,
    /** The left rows that have none. */
    ANTI,
    /** Each left row, with a boolean that says whether it has a match and is never NULL. */
    MARK,
    /** As LEFT, but a second match is an error. */
    SINGLE;

    public boolean outputsRight() {
      return this != SEMI && this != ANTI && this != MARK;
    }

    /** Whether a left row without a match reaches the output. */
    public boolean keepsUnmatchedLeft() {
      return this != INNER && this != RIGHT && this != SEMI;
    }

    public boolean keepsUnmatchedRight() {
      return this == RIGHT || this == FULL;
    }
  }

  public Join(Kind kind, Operator left, Operator right, Expression condition) {
    this(kind, left, right, condition, null);
  }

  @Override
  public List<Column> output() {
    return Operator.concat(
        left.output(),
        mark != null ? List.of(mark) : kind.outputsRight() ? right.output() : List.of());
  }

  @Override
  public List<Operator> children() {
    return List.of(left, right);
  }

  @Override
  public Join withChildren(List<Operator> children) {
    return new Join(kind, children.get(0), children.get(1), condition, mark);
  }

  @Override
  public Operator mapExpressions(UnaryOperator<Expression> rewrite) {
    Expression rewritten = rewrite.apply(condition);
    return rewritten == condition ? this : new Join(kind, left, right, rewritten, mark);
  }

  @Override
  public String describe() {
    return "Join " + kind + " " + condition + (mark == null ? "" : " as " + mark);
  }
}
