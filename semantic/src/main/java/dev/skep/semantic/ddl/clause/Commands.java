package dev.skep.semantic.ddl.clause;

import dev.skep.semantic.analyzer.AnalyzedStatement.Command;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.catalog.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The usual shapes of a command. */
public final class Commands {
  private Commands() {}

  /** Changes something without depending on a table as it is now. */
  public static Command writing(String operation, Entity output, Consumer<Effects> action) {
    return new Command(operation, List.of(), List.of(output), List.of(), action);
  }

  /** Changes an existing table, which is still as given when the action runs. */
  public static Command altering(String operation, Table table, Consumer<Effects> action) {
    List<Entity> entity = List.of(Entity.of(table));
    return new Command(operation, entity, entity, List.of(), action);
  }

  /** Changes only the session. */
  public static Command local(String operation, Consumer<Effects> action) {
    return new Command(operation, List.of(), List.of(), List.of(), action);
  }

  /** What IF EXISTS or IF NOT EXISTS leaves of a statement. */
  public static Command nothing(String operation) {
    return local(operation, effects -> {});
  }

  public static Command printing(
      String operation,
      List<Entity> inputs,
      List<String> columns,
      Supplier<List<List<String>>> rows) {
    return new Command(
        operation, inputs, List.of(), columns, effects -> rows.get().forEach(effects::print));
  }

  /** Prints one column. */
  public static Command listing(
      String operation, List<Entity> inputs, String column, Supplier<Stream<String>> lines) {
    return printing(operation, inputs, List.of(column), () -> lines.get().map(List::of).toList());
  }
}
