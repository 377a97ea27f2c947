package dev.skep.tables.warehouse;

import dev.skep.exec.write.FileSink;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import java.util.List;
import java.util.function.UnaryOperator;

/** Describes a query's targets to the file sink. */
final class Sinks {
  private Sinks() {}

  /** The tables and directories that running the statement writes. */
  static List<Target> targetsOf(AnalyzedStatement statement) {
    return statement instanceof AnalyzedStatement.Query query
        ? query.plan().sinks().stream()
            .map(Sink::target)
            .filter(target -> !(target instanceof Target.Result))
            .distinct()
            .toList()
        : List.of();
  }

  /**
   * @param staging gives the staging directory for a location
   */
  static FileSink of(Target target, int id, UnaryOperator<String> staging) {
    if (target instanceof Target.IntoDirectory into) {
      String location = into.location();
      return new FileSink(
          id,
          location,
          staging.apply(location),
          into.format(),
          into.schema(),
          List.of(),
          null,
          List.of());
    }
    Target.IntoTable into = (Target.IntoTable) target;
    Table table = into.table();
    Storage storage = table.storage();
    List<String> names = storage.columns().stream().map(TableColumn::name).toList();
    return new FileSink(
        id,
        table.name().toString(),
        staging.apply(storage.location()),
        table.effectiveFormat(storage),
        storage.schema(),
        table.partitionColumns().stream()
            .skip(into.staticValues().size())
            .map(TableColumn::field)
            .toList(),
        TargetWriter.buckets(table).orElse(null),
        table.enabledConstraints(Constraint.Kind.NOT_NULL).stream()
            .map(constraint -> names.indexOf(constraint.columns().get(0)))
            .filter(index -> index >= 0)
            .toList());
  }
}
