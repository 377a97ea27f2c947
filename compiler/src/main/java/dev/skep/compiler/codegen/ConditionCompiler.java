package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.ConstantSet;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import java.util.List;
import java.util.Map;

/** Generates comparisons and three-valued logic, as values or as plain tests. */
record ConditionCompiler(Row row) {
  /** A longer list of constants is searched instead of compared one by one. */
  private static final int MAX_COMPARED_CONSTANTS = 8;

  /** A Java condition that holds when the expression is true, and not when it is false or NULL. */
  String test(Expression condition) {
    if (condition instanceof Comparison comparison) {
      return ComparisonCode.isTrue(
          row.code(),
          comparison.kind(),
          row.evaluate(comparison.left()),
          row.evaluate(comparison.right()));
    } else if (condition instanceof And and) {
      return testTerms(and.terms(), true);
    } else if (condition instanceof Or or) {
      return testTerms(or.terms(), false);
    }
    Value value = row.evaluate(condition);
    return value.type() == PrimitiveType.VOID ? Logic.FALSE : value.isTrue();
  }

  Value compile(Expression expression) {
    if (expression instanceof Comparison comparison) {
      return compare(comparison);
    } else if (expression instanceof And and) {
      return connect(and.terms(), true);
    } else if (expression instanceof Or or) {
      return connect(or.terms(), false);
    } else if (expression instanceof Not not) {
      Value input = row.evaluate(not.input());
      return Value.bool(input.isNull(), "(" + Logic.not(input.value()) + ")");
    } else if (expression instanceof IsNull isNull) {
      return Value.bool(Logic.FALSE, row.evaluate(isNull.input()).isNull());
    } else if (expression instanceof InList in) {
      return in(in);
    }
    throw new IllegalStateException("a subquery was left in the plan: " + expression);
  }

  private String testTerms(List<Expression> terms, boolean conjunction) {
    Code code = row.code();
    String result = code.declare(boolean.class, "holds", test(terms.get(0)));
    for (Expression term : terms.subList(1, terms.size())) {
      if (isCheap(term)) {
        code.line(result + (conjunction ? " &= " : " |= ") + test(term) + ";");
      } else {
        code.when(conjunction ? result : Logic.not(result), () -> code.assign(result, test(term)));
      }
    }
    return result;
  }

  /** Whether evaluating a term costs less than a branch around it would. */
  private static boolean isCheap(Expression term) {
    return term instanceof Comparison comparison
        && comparison.left().type().layout() == Layout.LONG
        && term.children().stream().allMatch(operand -> operand.children().isEmpty());
  }

  private Value compare(Comparison comparison) {
    Code code = row.code();
    Value left = row.evaluate(comparison.left());
    Value right = row.evaluate(comparison.right());
    String isNull =
        comparison.kind() == Comparison.Kind.NULL_SAFE_EQUAL
            ? Logic.FALSE
            : Value.anyNull(List.of(left, right));
    return Value.bool(
        isNull,
        code.declare(
            boolean.class, "holds", ComparisonCode.isTrue(code, comparison.kind(), left, right)));
  }

  /** AND or OR. The result stays open until a term is false, or true, respectively. */
  private Value connect(List<Expression> terms, boolean conjunction) {
    Code code = row.code();
    String open = code.declare(boolean.class, "open", Logic.TRUE);
    String sawNull = code.declare(boolean.class, "sawNull", Logic.FALSE);
    for (Expression term : terms) {
      code.when(
          open,
          () -> {
            Value value = row.evaluate(term);
            code.line(sawNull + " |= " + value.isNull() + ";");
            code.assign(
                open,
                Logic.any(
                    List.of(
                        value.isNull(), conjunction ? value.value() : Logic.not(value.value()))));
          });
    }
    return Value.bool(Logic.all(open, sawNull), conjunction ? open : "(" + Logic.not(open) + ")");
  }

  private Value in(InList in) {
    Code code = row.code();
    Value value = row.evaluate(in.value());
    Map<Integer, Object> constants = Literal.constantsAmong(in.candidates());
    boolean searched = constants.size() > MAX_COMPARED_CONSTANTS;
    String found =
        code.declare(
            boolean.class,
            "found",
            searched ? search(value, List.copyOf(constants.values())) : Logic.FALSE);
    String sawNull = code.declare(boolean.class, "sawNull", value.isNull());
    for (int i = 0; i < in.candidates().size(); i++) {
      Expression candidate = in.candidates().get(i);
      if (!searched || !constants.containsKey(i)) {
        code.when(
            value.type().layout() == Layout.LONG && constants.containsKey(i)
                ? Logic.TRUE
                : Logic.not(found),
            () -> {
              Value other = row.evaluate(candidate);
              code.line(
                  found
                      + " |= "
                      + ComparisonCode.isTrue(code, Comparison.Kind.EQUAL, value, other)
                      + ";");
              code.when(other.isNull(), () -> code.assign(sawNull, Logic.TRUE));
            });
      }
    }
    return Value.bool(Logic.all(Logic.not(found), sawNull), found);
  }

  private String search(Value value, List<Object> constants) {
    Code code = row.code();
    String set = code.constant(ConstantSet.class, new ConstantSet(value.type(), constants));
    String lookup =
        value.type().layout() == Layout.LONG
            ? ".containsLong(" + value.word()
            : ".contains(" + Boxes.box(code, value);
    return Logic.andThen(value.notNull(), set + lookup + ")");
  }
}
