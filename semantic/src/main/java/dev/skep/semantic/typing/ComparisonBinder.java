package dev.skep.semantic.typing;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Decimals;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.Literal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Comparisons and IN. As in Hive, a constant is read in the other operand's type where it has a
 * value there, so that {@code id = '9007199254740993'} is exact and {@code a_float = 1.1} can hold.
 */
public final class ComparisonBinder {
  /** Hive compares this many rows of an IN list field by field, and more as whole structs. */
  private static final int MAX_ROWS_BY_FIELD = 16;

  private final FunctionResolver functions;
  private final Warnings warnings;

  public ComparisonBinder(FunctionResolver functions, Warnings warnings) {
    this.functions = functions;
    this.warnings = warnings;
  }

  public Comparison compare(Comparison.Kind kind, Expression first, Expression second) {
    Expression left = functions.fold(first);
    Expression right = functions.fold(second);
    if (right instanceof Literal constant && !(left instanceof Literal)) {
      right = readAs(left.type(), constant);
    } else if (left instanceof Literal constant && !(right instanceof Literal)) {
      left = readAs(right.type(), constant);
    }
    DataType type = commonType(left, right);
    return new Comparison(kind, convert(left, type), convert(right, type));
  }

  /** Each candidate is compared in its own common type with the value. */
  public Expression in(Expression value, List<Expression> candidates) {
    if (candidates.size() <= MAX_ROWS_BY_FIELD
        && isRow(value)
        && candidates.stream().allMatch(ComparisonBinder::isRow)) {
      return Expressions.or(
          candidates.stream().map(row -> rowsEqual(value.children(), row.children())).toList());
    }
    Map<Expression, List<Expression>> byConversion = new LinkedHashMap<>();
    for (Expression candidate : candidates) {
      if (isNoNumber(candidate, value)) {
        warnings.add(
            "strings that are no numbers were left out of an IN list", candidate::toString);
        continue;
      }
      Comparison test = compare(Comparison.Kind.EQUAL, value, candidate);
      byConversion.computeIfAbsent(test.left(), unused -> new ArrayList<>()).add(test.right());
    }
    List<Expression> tests = new ArrayList<>();
    byConversion.forEach(
        (converted, list) ->
            tests.add(
                list.size() == 1
                    ? Comparison.equal(converted, list.get(0))
                    : new InList(converted, list)));
    return Expressions.or(tests);
  }

  /** Hive drops such a candidate, so that it does not make NOT IN unknown. */
  private boolean isNoNumber(Expression candidate, Expression value) {
    return candidate instanceof Literal literal
        && literal.value() instanceof Text text
        && value.type().isNumeric()
        && !(value instanceof Literal)
        && NumberText.parseDouble(text) == null;
  }

  /** Whether each value on the left equals its counterpart on the right. */
  public Expression rowsEqual(List<? extends Expression> left, List<? extends Expression> right) {
    if (left.size() != right.size()) {
      throw ErrorCode.TYPE_MISMATCH.raise(
          "cannot compare " + left.size() + " values with " + right.size());
    }
    return Expressions.and(
        IntStream.range(0, left.size())
            .mapToObj(i -> compare(Comparison.Kind.EQUAL, left.get(i), right.get(i)))
            .toList());
  }

  /** True for (a, b) and struct(a, b). */
  public static boolean isRow(Expression value) {
    return value instanceof Call call && call.function().traits().intrinsic() == Intrinsic.ROW;
  }

  private Expression convert(Expression operand, DataType type) {
    Expression cast = Cast.to(type, operand);
    return operand instanceof Literal ? functions.fold(cast) : cast;
  }

  private DataType commonType(Expression left, Expression right) {
    if (losesDigits(left, right) || losesDigits(/* number= */ right, /* text= */ left)) {
      warnings.add(
          "a string was compared with a bigint as doubles, which keep only 15 digits",
          () -> describe(left) + " with " + describe(right));
    }
    return Conversions.forComparison(left.type(), right.type())
        .orElseThrow(
            () ->
                ErrorCode.TYPE_MISMATCH.raise(
                    "cannot compare " + left.type() + " with " + right.type()));
  }

  private static boolean losesDigits(Expression number, Expression text) {
    return number.type() == PrimitiveType.BIGINT && text.type().isCharacter();
  }

  /** The operand as SQL, without the ids of its columns. */
  private static String describe(Expression operand) {
    String text = operand.toString();
    for (Column column : operand.columns()) {
      text = text.replace(column.toString(), column.name());
    }
    return text;
  }

  /** The constant in another type if that does not change it, and else as it is. */
  private static Literal readAs(DataType type, Literal constant) {
    Object value = constant.value();
    if (value instanceof Text text && constant.type() == PrimitiveType.STRING) {
      BigDecimal number = type.isNumeric() ? NumberText.parseDecimal(text) : null;
      return number == null
          ? textAs(type, constant, text.toString())
          : numberAs(type, number).or(() -> Literals.decimal(number)).orElse(constant);
    } else if (value instanceof Double number && type == PrimitiveType.FLOAT) {
      return new Literal(number.floatValue(), type);
    } else if (value != null
        && (constant.type().isIntegral() || constant.type() instanceof DecimalType)) {
      return numberAs(type, new BigDecimal(value.toString())).orElse(constant);
    }
    return constant;
  }

  private static Literal textAs(DataType type, Literal constant, String text) {
    if (type instanceof CharType fixed) {
      String stripped = text.replaceFirst(" +$", "");
      return new Literal(
          Text.of(stripped), stripped.length() <= fixed.length() ? type : constant.type());
    }
    return type instanceof VarcharType varying && text.length() <= varying.length()
        ? new Literal(constant.value(), type)
        : constant;
  }

  private static Optional<Literal> numberAs(DataType type, BigDecimal number) {
    Number value = null;
    if (type instanceof DecimalType decimal) {
      value = Decimals.fit(number, decimal);
    } else if (type instanceof PrimitiveType primitive) {
      value =
          switch (primitive) {
            case TINYINT -> Byte.valueOf(number.byteValue());
            case SMALLINT -> Short.valueOf(number.shortValue());
            case INT -> Integer.valueOf(number.intValue());
            case BIGINT -> Long.valueOf(number.longValue());
            case FLOAT -> Float.valueOf(number.floatValue());
            case DOUBLE -> Double.valueOf(number.doubleValue());
            default -> null;
          };
    }
    boolean same =
        value != null
            && (type.layout() == Layout.DOUBLE
                || new BigDecimal(value.toString()).compareTo(number) == 0);
    return same ? Optional.of(new Literal(value, type)) : Optional.empty();
  }
}
