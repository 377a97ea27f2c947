package dev.skep.exec.function.declare;

import static dev.skep.exec.type.PrimitiveType.VOID;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.cast.Converter;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call's types while they are being worked out.
 *
 * @param arguments what the caller has
 * @param types the types to which the arguments will be cast
 * @param detail becomes {@link ScalarFunction#detail}
 */
public record Signature(
    String name,
    List<Argument> arguments,
    List<DataType> types,
    DataType resultType,
    Settings settings,
    @Nullable Serializable detail) {

  /** Takes the arguments as they are, and has no result type yet. */
  public static Signature of(String name, List<Argument> arguments, Settings settings) {
    return new Signature(
        name, arguments, arguments.stream().map(Argument::type).toList(), VOID, settings, null);
  }

  public int count() {
    return types.size();
  }

  public DataType type(int argument) {
    return types.get(argument);
  }

  public Signature takes(int argument, DataType type) {
    if (!Conversions.canCast(arguments.get(argument).type(), type)) {
      throw refuse(argument, "convertible to " + type);
    }
    List<DataType> changed = new ArrayList<>(types);
    changed.set(argument, type);
    return new Signature(name, arguments, List.copyOf(changed), resultType, settings, detail);
  }

  /** Casts every {@code step}th argument from {@code first} on. */
  public Signature takesEach(int first, int step, DataType type) {
    Signature changed = this;
    for (int i = first; i < count(); i += step) {
      changed = changed.takes(i, type);
    }
    return changed;
  }

  public Signature takesAll(DataType type) {
    return takesEach(0, 1, type);
  }

  /** Has the overload chosen again, as though the arguments had these types. */
  public Signature rebound(List<DataType> newTypes) {
    return of(name, newTypes.stream().map(Argument::of).toList(), settings);
  }

  public Signature returns(DataType type) {
    return new Signature(name, arguments, types, type, settings, detail);
  }

  public Signature with(Serializable newDetail) {
    return new Signature(name, arguments, types, resultType, settings, newDetail);
  }

  public Signature expect(int arity) {
    return expect(arity, arity);
  }

  public Signature expect(int least, int most) {
    if (count() < least || count() > most) {
      String range = most == Integer.MAX_VALUE ? " or more" : least == most ? "" : " to " + most;
      throw refuse("it takes " + least + range + ", not " + count());
    }
    return this;
  }

  /** The common type of every {@code step}th argument from {@code first} on; void if none. */
  public DataType commonType(int first, int step) {
    DataType common = VOID;
    for (int i = first; i < count(); i += step) {
      common = commonType(common, type(i));
    }
    return common;
  }

  public DataType commonType(DataType a, DataType b) {
    return Conversions.common(a, b)
        .orElseThrow(() -> refuse(a + " and " + b + " have no common type"));
  }

  public ArrayType array(int argument) {
    if (type(argument) instanceof ArrayType array) {
      return array;
    }
    throw refuse(argument, "an array");
  }

  /** The value of an argument that must be a constant other than NULL, cast to {@code type}. */
  public Object constant(int argument, DataType type) {
    Argument given = arguments.get(argument);
    Object value =
        Conversions.canCast(given.type(), type)
            ? new Converter(given.type(), type, settings, new Warnings(false))
                .convert(given.value())
            : null;
    if (value == null) {
      throw refuse(argument, "a constant " + type);
    }
    return value;
  }

  public int constantInt(int argument) {
    return (Integer) constant(argument, PrimitiveType.INT);
  }

  public String constantString(int argument) {
    return constant(argument, PrimitiveType.STRING).toString();
  }

  public SkepException refuse(int argument, String wanted) {
    return refuse(
        "argument %d (%s) must be %s"
            .formatted(argument + 1, arguments.get(argument).type(), wanted));
  }

  public SkepException refuse(String reason) {
    return ErrorCode.WRONG_ARGUMENTS.raise(name, reason);
  }
}
