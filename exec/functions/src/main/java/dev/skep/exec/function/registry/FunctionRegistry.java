package dev.skep.exec.function.registry;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.permission.RemoteSettings;
import dev.skep.exec.setting.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The functions that a session can call: its own, laid over the built-in ones. Immutable. */
public final class FunctionRegistry {
  private static final FunctionRegistry BUILT_IN =
      new FunctionRegistry(Map.of(), name -> Optional.empty(), binding -> {});

  private final Map<String, FunctionDefinition> own;
  private final Function<String, Optional<FunctionDefinition>> stored;
  private final Consumer<Binding> observer;

  /**
   * A call that has been resolved.
   *
   * @param name as it was called, in lower case
   */
  public record Binding(
      String name, boolean builtIn, BoundFunction function, List<Argument> arguments) {}

  private FunctionRegistry(
      Map<String, FunctionDefinition> own,
      Function<String, Optional<FunctionDefinition>> stored,
      Consumer<Binding> observer) {
    this.observer = observer;
    this.own = own;
    this.stored = stored;
  }

  public static FunctionRegistry builtIn() {
    return BUILT_IN;
  }

  /** The functions that a class's annotated methods declare. */
  public static List<FunctionDefinition> declaredIn(Class<?> owner) {
    return DeclaredFunction.allIn(owner);
  }

  /** A registry in which {@code name} means this function. */
  public FunctionRegistry with(String name, FunctionDefinition function) {
    Map<String, FunctionDefinition> changed = new HashMap<>(own);
    changed.put(name.toLowerCase(Locale.ROOT), function);
    return new FunctionRegistry(changed, stored, observer);
  }

  /** Undoes {@link #with}; a built-in function stays. */
  public FunctionRegistry without(String name) {
    Map<String, FunctionDefinition> changed = new HashMap<>(own);
    changed.remove(name.toLowerCase(Locale.ROOT));
    return new FunctionRegistry(changed, stored, observer);
  }

  /** A registry that asks {@code lookUp}, in lower case, for the names that it does not know. */
  public FunctionRegistry withStored(Function<String, Optional<FunctionDefinition>> lookUp) {
    return new FunctionRegistry(own, lookUp, observer);
  }

  /** A registry that tells of each call that it binds. */
  public FunctionRegistry observedBy(Consumer<Binding> next) {
    return new FunctionRegistry(own, stored, observer.andThen(next));
  }

  public Optional<FunctionDefinition> find(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(own.get(key))
        .or(() -> BuiltIns.find(key))
        .or(() -> stored.apply(key));
  }

  public FunctionKind kind(String name) {
    return find(name).map(FunctionDefinition::kind).orElse(FunctionKind.NONE);
  }

  /** Every name and synonym, sorted. */
  public List<String> names() {
    return Stream.concat(own.keySet().stream(), BuiltIns.names().stream())
        .distinct()
        .sorted()
        .toList();
  }

  public ScalarFunction scalar(String name, List<Argument> arguments, Settings settings) {
    return (ScalarFunction) bind(name, FunctionKind.SCALAR, arguments, settings);
  }

  public AggregateFunction aggregate(String name, List<Argument> arguments, Settings settings) {
    return (AggregateFunction) bind(name, FunctionKind.AGGREGATE, arguments, settings);
  }

  public TableFunction table(String name, List<Argument> arguments, Settings settings) {
    return (TableFunction) bind(name, FunctionKind.TABLE, arguments, settings);
  }

  private BoundFunction bind(
      String name, FunctionKind kind, List<Argument> arguments, Settings settings) {
    BoundFunction function = require(name, kind, settings).bind(arguments, settings);
    String key = name.toLowerCase(Locale.ROOT);
    boolean builtIn = !own.containsKey(key) && BuiltIns.find(key).isPresent();
    observer.accept(new Binding(key, builtIn, function, arguments));
    return function;
  }

  private FunctionDefinition require(String name, FunctionKind kind, Settings settings) {
    FunctionDefinition function =
        find(name)
            .orElseThrow(
                () ->
                    ErrorCode.UNKNOWN_FUNCTION.raise(name, Suggestions.didYouMean(name, names())));
    if (function.kind() != kind) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "the %s function %s cannot be used here"
              .formatted(function.kind().name().toLowerCase(Locale.ROOT), name));
    }
    if (Permissions.areImposedOn(settings)
        && settings.get(RemoteSettings.BARRED_FUNCTIONS).stream()
            .map(barred -> barred.toLowerCase(Locale.ROOT))
            .anyMatch(
                barred -> barred.equals(function.name()) || function.synonyms().contains(barred))) {
      throw ErrorCode.NOT_ALLOWED.raise(
          "call " + name, "it is in " + RemoteSettings.BARRED_FUNCTIONS.key());
    }
    return function;
  }
}
