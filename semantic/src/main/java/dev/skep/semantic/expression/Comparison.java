package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;

/** Compares two values of one type, in the order of {@link Values#compare}. */
public record Comparison(Kind kind, Expression left, Expression right) implements Expression {
  /** The operator. All but the last give NULL if an operand is NULL. */
  public enum Kind {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    NULL_SAFE_EQUAL("<=>");

    private final String symbol;

    Kind(String symbol) {
      this.symbol = symbol;
    }

    /** Whether this holds for operands whose order is negative, zero or positive. */
    public boolean holds(int order) {
      return switch (this) {
        case EQUAL, NULL_SAFE_EQUAL -> order == 0;
        case NOT_EQUAL -> order != 0;
        case LESS -> order < 0;
        case LESS_OR_EQUAL -> order <= 0;
        case GREATER -> order > 0;
        case GREATER_OR_EQUAL -> order >= 0;
      };
    }

    /** The operator that says the same of swapped operands. */
    public Kind mirrored() {
      return switch (this) {
        case LESS -> GREATER;
        case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
        case GREATER -> LESS;
        case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        default -> this;
      };
    }

    @Override
    public String toString() {
      return symbol;
    }
  }

  public static Comparison equal(Expression left, Expression right) {
    return new Comparison(Kind.EQUAL, left, right);
  }

  public Comparison mirrored() {
    return new Comparison(kind.mirrored(), /* left= */ right, /* right= */ left);
  }

  @Override
  public DataType type() {
    return PrimitiveType.BOOLEAN;
  }

  @Override
  public List<Expression> children() {
    return List.of(left, right);
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Comparison(kind, children.get(0), children.get(1));
  }

  @Override
  public String toString() {
    return "(" + left + " " + kind + " " + right + ")";
  }
}
