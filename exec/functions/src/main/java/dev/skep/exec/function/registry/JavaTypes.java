package dev.skep.exec.function.registry;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.BINARY;
import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.FLOAT;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.INTERVAL_DAY_TIME;
import static dev.skep.exec.type.PrimitiveType.INTERVAL_YEAR_MONTH;
import static dev.skep.exec.type.PrimitiveType.SMALLINT;
import static dev.skep.exec.type.PrimitiveType.STRING;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP_LOCAL_ZONE;
import static dev.skep.exec.type.PrimitiveType.TINYINT;
import static dev.skep.exec.type.PrimitiveType.VOID;
import static java.util.Map.entry;

import dev.skep.exec.function.Argument;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SQL types that a function's Java types stand for, and the cost of converting to them. */
final class JavaTypes {
  /** The type in which a parameter takes an argument. */
  record Fit(DataType type, int cost) {}

  private static final int ANY = 15;
  private static final int PARSED = 20;
  private static final int PRINTED = 40;

  private static final Map<Class<?>, DataType> EXACT =
      Map.ofEntries(
          entry(boolean.class, BOOLEAN),
          entry(Boolean.class, BOOLEAN),
          entry(byte.class, TINYINT),
          entry(Byte.class, TINYINT),
          entry(short.class, SMALLINT),
          entry(Short.class, SMALLINT),
          entry(int.class, INT),
          entry(Integer.class, INT),
          entry(long.class, BIGINT),
          entry(Long.class, BIGINT),
          entry(float.class, FLOAT),
          entry(Float.class, FLOAT),
          entry(double.class, DOUBLE),
          entry(Double.class, DOUBLE),
          entry(String.class, STRING),
          entry(Text.class, STRING),
          entry(LocalDate.class, DATE),
          entry(LocalDateTime.class, TIMESTAMP),
          entry(Instant.class, TIMESTAMP_LOCAL_ZONE),
          entry(Period.class, INTERVAL_YEAR_MONTH),
          entry(Duration.class, INTERVAL_DAY_TIME));

  private JavaTypes() {}

  /** The one SQL type that a Java type stands for, or null if it stands for many. */
  static @Nullable DataType exact(Type type, AnnotatedElement element) {
    Sql declared = element.getAnnotation(Sql.class);
    return declared != null ? declared.value() : exact(type);
  }

  /** Null if the parameter cannot take the argument. */
  static @Nullable Fit fit(Argument argument, Parameter parameter) {
    DataType given = argument.type();
    DataType wanted = exact(parameter);
    Class<?> form = form(parameter);
    if (wanted != null) {
      return convert(given, wanted);
    } else if (form == BigDecimal.class) {
      return given.isCharacter() ? null : convert(given, Conversions.asDecimal(argument));
    } else if (form == Number.class) {
      return convert(given, given.isNumeric() ? given : DOUBLE);
    } else if (form == List.class) {
      return convert(given, given instanceof ArrayType ? given : new ArrayType(VOID));
    } else if (form == Map.class) {
      return convert(given, given instanceof MapType ? given : new MapType(VOID, VOID));
    } else if (form == UnionValue.class) {
      return given instanceof UnionType ? new Fit(given, 0) : null;
    }
    return new Fit(given, ANY);
  }

  static String describe(Parameter parameter) {
    DataType exact = exact(parameter);
    Class<?> form = form(parameter);
    String kind =
        Map.<Class<?>, String>of(
                BigDecimal.class, "decimal",
                Number.class, "number",
                List.class, "array",
                Map.class, "map",
                UnionValue.class, "uniontype")
            .getOrDefault(form, "any");
    return (exact == null ? kind : exact.toString()) + (parameter.isVarArgs() ? "..." : "");
  }

  private static Class<?> form(Parameter parameter) {
    return parameter.isVarArgs() ? parameter.getType().componentType() : parameter.getType();
  }

  private static @Nullable DataType exact(Parameter parameter) {
    return exact(
        parameter.isVarArgs() ? form(parameter) : parameter.getParameterizedType(), parameter);
  }

  private static @Nullable DataType exact(Type type) {
    if (!(type instanceof ParameterizedType generic)) {
      return type instanceof Class<?> plain ? EXACT.get(plain) : null;
    }
    Type[] parts = generic.getActualTypeArguments();
    DataType first = exact(parts[0]);
    DataType last = exact(parts[parts.length - 1]);
    if (first == null || last == null) {
      return null;
    }
    return parts.length == 1 ? new ArrayType(first) : new MapType(first, last);
  }

  /** Widening costs its distance; reading text as a value costs more, and printing the most. */
  private static @Nullable Fit convert(DataType given, DataType wanted) {
    int cost = -1;
    if (given.equals(wanted)) {
      cost = 0;
    } else if (given == VOID) {
      cost = wanted.isNumeric() || wanted == STRING ? 1 : 2;
    } else if (given instanceof ArrayType from && wanted instanceof ArrayType to) {
      return convert(from.element(), to.element()) == null ? null : new Fit(wanted, 1);
    } else if (given.isNumeric() && wanted.isNumeric()) {
      cost = Conversions.numericRank(wanted) - Conversions.numericRank(given);
    } else if (Conversions.isInstant(given) && Conversions.isInstant(wanted)) {
      cost = wanted == TIMESTAMP ? 2 : 3;
    } else if (wanted == STRING && !given.isNested()) {
      cost = given.isCharacter() ? 1 : PRINTED;
    } else if (given.isCharacter() && (wanted == DOUBLE || wanted == BINARY)) {
      cost = PARSED;
    } else if (given.isCharacter() && Conversions.isInstant(wanted)) {
      // Dearer than a number together with any widening, so that '1' + 1 is no date.
      cost = PARSED + (wanted == TIMESTAMP ? 7 : 8);
    } else if (given.isCharacter() && (wanted == INT || wanted == BIGINT)) {
      cost = PARSED + PRINTED;
    }
    return cost < 0 ? null : new Fit(wanted, cost);
  }
}
