package dev.skep.exec.function.registry;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.ScalarInvoker;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.function.cast.Converter;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.ValueText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.Test;

/**
 * Calls every built-in function with extreme values of random types. Only Skep's own errors may
 * come of it, and from a function that declares that it cannot fail, not even a warning. For a
 * longer run, raise {@code -Dskep.fuzz.rounds}.
 */
public class FunctionFuzzTest {
  private static final int ROUNDS = Integer.getInteger("skep.fuzz.rounds", 60);
  private static final int MOST_GUESSES = 600;
  private static final int ROWS = 12;

  /** These make as much as a number asks for, so large numbers would only test the heap. */
  private static final Set<String> EXPANDING =
      Set.of(
          "lpad",
          "rpad",
          "repeat",
          "space",
          "stack",
          "histogram_numeric",
          "percentile_approx",
          "ngrams",
          "context_ngrams");

  private final Random random = new Random(7);
  private final ExtremeValues values = new ExtremeValues(random);
  private final Map<String, String> faults = new TreeMap<>();
  private final Set<String> called = new HashSet<>();

  @Test
  public void badArgumentsGiveSkepsOwnErrorsAndOnlyWhereDeclared() {
    FunctionRegistry registry = FunctionRegistry.builtIn();
    List<FunctionDefinition> functions =
        registry.names().stream()
            .flatMap(name -> registry.find(name).stream())
            .filter(function -> !(function instanceof LanguageForm))
            .distinct()
            .toList();
    functions.forEach(this::fuzz);
    assertEquals("", String.join("\n", faults.values()));
    assertTrue(called.size() + " of " + functions.size(), called.size() > 0.95 * functions.size());
  }

  /** Arguments that the function took are changed one at a time, to find its other overloads. */
  private void fuzz(FunctionDefinition function) {
    List<DataType> taken = List.of();
    for (int round = 0; round < (taken.isEmpty() ? MOST_GUESSES : ROUNDS); round++) {
      List<DataType> types = new ArrayList<>(taken);
      if (types.isEmpty() || random.nextInt(3) == 0) {
        types = Stream.generate(values::type).limit(random.nextInt(5)).toList();
      } else {
        types.set(random.nextInt(types.size()), values.type());
      }
      List<Argument> arguments =
          types.stream()
              .map(
                  type ->
                      random.nextBoolean()
                          ? Argument.of(type)
                          : Argument.constant(type, value(function, type)))
              .toList();
      BoundFunction bound =
          attempt(function.name(), arguments, true, () -> function.bind(arguments, Settings.EMPTY));
      if (bound != null) {
        taken = types;
        called.add(function.name());
        List<Converter> casts =
            IntStream.range(0, arguments.size())
                .mapToObj(
                    i ->
                        new Converter(
                            arguments.get(i).type(),
                            bound.argumentTypes().get(i),
                            Settings.EMPTY,
                            new Warnings(false)))
                .toList();
        for (int row = 0; row < ROWS; row++) {
          call(function, bound, arguments, casts);
        }
      }
    }
  }

  private void call(
      FunctionDefinition function,
      BoundFunction bound,
      List<Argument> arguments,
      List<Converter> casts) {
    @Nullable Object[] row = new Object[arguments.size()];
    Map<Integer, Object> constants = new HashMap<>();
    for (int i = 0; i < row.length; i++) {
      Argument argument = arguments.get(i);
      Converter cast = casts.get(i);
      Object given = argument.constant() ? argument.value() : value(function, argument.type());
      Object value =
          attempt(
              "cast",
              List.of(argument.type(), bound.argumentTypes().get(i)),
              true,
              () -> cast.convert(given));
      row[i] = value;
      if (argument.constant() && value != null) {
        constants.put(i, value);
      }
    }
    boolean canFail = !(bound instanceof ScalarFunction scalar) || scalar.traits().canFail();
    CallSite site = new CallSite(bound, constants, Settings.EMPTY, new Warnings(!canFail), 0);
    attempt(
        function.name(),
        bound.argumentTypes() + " " + Arrays.toString(row),
        canFail,
        () -> ValueText.print(result(site, row), bound.resultType(), ZoneOffset.UTC));
  }

  private static @Nullable Object result(CallSite site, @Nullable Object[] row) {
    if (site.function() instanceof AggregateFunction aggregate) {
      Accumulator part = aggregate.accumulators(site).get();
      Accumulator whole = aggregate.accumulators(site).get();
      part.add(row);
      whole.add(row);
      whole.merge(part.partial());
      return whole.result();
    } else if (site.function() instanceof TableFunction table) {
      Iterator<@Nullable Object[]> rows = table.generator(site).generate(row);
      return rows.hasNext() ? Arrays.asList(rows.next()) : null;
    }
    return new ScalarInvoker(site).invoke(row);
  }

  private @Nullable Object value(FunctionDefinition function, DataType type) {
    Object value = values.of(type);
    boolean large =
        value != null
            && !type.isNested()
            && value.toString().matches("\\+?\\d{6}.*|.*E\\d+|.*e\\d\\d+|Infinity|\\d{4}-.*");
    return large && EXPANDING.contains(function.name()) ? null : value;
  }

  private <T> @Nullable T attempt(
      String name, Object arguments, boolean canFail, Supplier<@Nullable T> step) {
    try {
      return step.get();
    } catch (RuntimeException e) {
      if (!canFail || !(e instanceof SkepException)) {
        faults.putIfAbsent(name + e.getClass(), name + " " + arguments + ": " + e);
      }
      return null;
    }
  }
}
