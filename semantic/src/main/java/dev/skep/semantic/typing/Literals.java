package dev.skep.semantic.typing;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Decimals;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Literal;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The values and types of literals. */
public final class Literals {
  private Literals() {}

  public static Literal bind(AstNode node, Settings settings) {
    return switch (node.kind()) {
      case TOK_NULL -> Literal.nullOf(PrimitiveType.VOID);
      case KW_TRUE -> Literal.TRUE;
      case KW_FALSE -> Literal.FALSE;
      case StringLiteral, CharSetLiteral -> Literal.of(node.stringValue());
      case TOK_STRINGLITERALSEQUENCE ->
          Literal.of(
              node.children().stream().map(AstNode::stringValue).collect(Collectors.joining()));

      case Number -> number(node.text());
      case IntegralLiteral, NumberLiteral -> suffixedNumber(node.name());
      case TOK_DATELITERAL -> parse(node.child(0).stringValue(), PrimitiveType.DATE, settings);
      case TOK_TIMESTAMPLITERAL ->
          parse(node.child(0).stringValue(), PrimitiveType.TIMESTAMP, settings);
      case TOK_TIMESTAMPLOCALTZLITERAL ->
          parse(node.child(0).stringValue(), PrimitiveType.TIMESTAMP_LOCAL_ZONE, settings);
      default ->
          throw ErrorCode.INVALID_STATEMENT.raise("'" + node.source() + "' is not an expression");
    };
  }

  /** Text as a value of a type, or an error. */
  public static Literal parse(String text, DataType type, Settings settings) {
    Object value = ValueText.parse(Text.of(text), type, settings.get(CoreSettings.TIME_ZONE));
    if (value == null) {
      throw invalid("'" + text + "'", type);
    }
    return new Literal(value, type);
  }

  /** The narrowest of int, bigint and decimal that holds it; with an exponent, a double. */
  private static Literal number(String text) {
    if (text.contains("e") || text.contains("E")) {
      return new Literal(Double.valueOf(text), PrimitiveType.DOUBLE);
    }
    BigDecimal value = new BigDecimal(text);
    int bits = text.contains(".") ? Long.SIZE : value.unscaledValue().bitLength();
    if (bits < Long.SIZE) {
      return bits < Integer.SIZE ? Literal.of(value.intValue()) : Literal.of(value.longValue());
    }
    return decimal(value).orElseGet(() -> new Literal(value.doubleValue(), PrimitiveType.DOUBLE));
  }

  private static Literal suffixedNumber(String text) {
    String suffix = text.endsWith("bd") ? "bd" : text.substring(text.length() - 1);
    String digits = text.substring(0, text.length() - suffix.length());
    try {
      return switch (suffix) {
        case "y" -> new Literal(Byte.valueOf(digits), PrimitiveType.TINYINT);
        case "s" -> new Literal(Short.valueOf(digits), PrimitiveType.SMALLINT);
        case "l" -> Literal.of(Long.parseLong(digits));
        case "f" -> new Literal(Float.valueOf(digits), PrimitiveType.FLOAT);
        case "d" -> new Literal(Double.valueOf(digits), PrimitiveType.DOUBLE);
        default ->
            decimal(new BigDecimal(digits)).orElseGet(() -> Literal.nullOf(new DecimalType(1, 0)));
      };
    } catch (NumberFormatException e) {
      throw ErrorCode.TYPE_MISMATCH
          .raise(text.toUpperCase(Locale.ROOT) + " is out of its type's range")
          .causedBy(e);
    }
  }

  /** A decimal with just the digits that it needs, so that 1.50 is a decimal(2,1); none past 38. */
  static Optional<Literal> decimal(BigDecimal written) {
    BigDecimal value = written.stripTrailingZeros();
    long integerDigits = Math.max(0, (long) value.precision() - value.scale());
    if (integerDigits > DecimalType.MAX_PRECISION) {
      return Optional.empty();
    }
    int scale =
        Math.min(Math.max(0, value.scale()), DecimalType.MAX_PRECISION - (int) integerDigits);
    DecimalType type = new DecimalType((int) integerDigits + scale, scale);
    return Optional.ofNullable(Decimals.fit(value, type)).map(fitted -> new Literal(fitted, type));
  }

  private static SkepException invalid(String text, DataType type) {
    return ErrorCode.TYPE_MISMATCH.raise(text + " is not a valid " + type);
  }
}
