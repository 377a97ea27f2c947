package dev.skep.exec.function.cast;

import static dev.skep.exec.type.PrimitiveType.BOOLEAN;
import static dev.skep.exec.type.PrimitiveType.DATE;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;
import static dev.skep.exec.type.PrimitiveType.FLOAT;
import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP;
import static dev.skep.exec.type.PrimitiveType.TIMESTAMP_LOCAL_ZONE;
import static dev.skep.exec.type.PrimitiveType.VOID;

import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.Traits;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the method that casts one type to another. */
final class Casts {
  /** A method; the cast methods of a class all have names of their own. */
  private record Choice(Class<?> owner, String method, @Nullable DataType via) {}

  private Casts() {}

  static @Nullable ScalarFunction find(DataType from, DataType to) {
    Choice choice = choose(from, to);
    if (choice == null) {
      return null;
    }
    Method method =
        Arrays.stream(choice.owner.getMethods())
            .filter(candidate -> candidate.getName().equals(choice.method))
            .findFirst()
            .orElseThrow();
    return new ScalarFunction(
        "cast",
        List.of(from),
        to,
        Traits.assumed(true),
        choice.owner,
        choice.method,
        List.of(method.getParameterTypes()),
        choice.via);
  }

  private static @Nullable Choice choose(DataType from, DataType to) {
    if (from == VOID || from.equals(to)) {
      return composite("same");
    } else if (from.isNested() || to.isNested()) {
      return nested(from, to);
    } else if (to.isCharacter()) {
      return text(from.layout() == Layout.BYTES ? "fit" : from == DATE ? "printDate" : "print");
    } else if (from instanceof CharType && to == PrimitiveType.BINARY) {
      return text("padded");
    } else if (from.isCharacter()) {
      return fromText(to);
    } else if (from.isNumeric()) {
      return fromNumber(from, to);
    } else if (from == BOOLEAN) {
      return to == INT
          ? number("booleanToInt")
          : to.isNumeric() || to == TIMESTAMP ? via(INT) : null;
    }
    return Conversions.isInstant(from) ? fromInstant(from, to) : null;
  }

  private static @Nullable Choice nested(DataType from, DataType to) {
    if (!NestedTypes.sameShape(from, to)) {
      return null;
    }
    List<DataType> sources = NestedTypes.parts(from);
    List<DataType> targets = NestedTypes.parts(to);
    return IntStream.range(0, sources.size())
            .allMatch(i -> choose(sources.get(i), targets.get(i)) != null)
        ? composite("eachPart")
        : null;
  }

  private static @Nullable Choice fromText(DataType to) {
    if (to == VOID) {
      return null;
    } else if (to.isIntegral()) {
      return text("toIntegral");
    }
    return text(
        to == DOUBLE
            ? "toDouble"
            : to == DATE ? "toDate" : to == TIMESTAMP ? "toTimestamp" : "parse");
  }

  private static @Nullable Choice fromNumber(DataType from, DataType to) {
    boolean exact = from instanceof DecimalType;
    boolean compact = from.layout() == Layout.LONG;
    if (to instanceof DecimalType) {
      return number(
          from.layout() == Layout.DOUBLE
              ? "floatingToDecimal"
              : compact && to.layout() == Layout.LONG ? "rescale" : "exactToDecimal");
    } else if (to == BOOLEAN) {
      return from == DOUBLE ? number("doubleToBoolean") : via(DOUBLE);
    } else if (to == TIMESTAMP) {
      return time(from.isIntegral() ? "integralToTimestamp" : "secondsToTimestamp");
    } else if (to == DOUBLE) {
      return number(
          exact
              ? compact ? "compactToDouble" : "decimalToDouble"
              : compact ? "integralToDouble" : "floatToDouble");
    } else if (to == FLOAT) {
      return number(exact ? "decimalToFloat" : compact ? "integralToFloat" : "doubleToFloat");
    } else if (to.isIntegral()) {
      return number(
          exact ? "decimalToIntegral" : compact ? "integralToIntegral" : "floatingToIntegral");
    }
    return null;
  }

  private static @Nullable Choice fromInstant(DataType from, DataType to) {
    if (from == TIMESTAMP) {
      if (to == DATE || to == TIMESTAMP_LOCAL_ZONE) {
        return time(to == DATE ? "timestampToDate" : "timestampToInstant");
      } else if (to.isIntegral()) {
        return time("timestampToIntegral");
      } else if (to == DOUBLE) {
        return time("timestampToDouble");
      }
      return to.isNumeric() || to == BOOLEAN ? via(DOUBLE) : null;
    } else if (to == TIMESTAMP) {
      return time(from == DATE ? "dateToTimestamp" : "instantToTimestamp");
    } else if (Conversions.isInstant(to)) {
      return via(TIMESTAMP);
    }
    return from == DATE && (to.isNumeric() || to == BOOLEAN) ? composite("none") : null;
  }

  private static Choice number(String method) {
    return new Choice(NumberCasts.class, method, null);
  }

  private static Choice text(String method) {
    return new Choice(TextCasts.class, method, null);
  }

  private static Choice time(String method) {
    return new Choice(TimeCasts.class, method, null);
  }

  private static Choice composite(String method) {
    return new Choice(CompositeCasts.class, method, null);
  }

  private static Choice via(DataType step) {
    return new Choice(CompositeCasts.class, "inTwoSteps", step);
  }
}
