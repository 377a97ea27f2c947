package dev.skep.session;

import dev.skep.compiler.optimizer.rule.OptimizerSettings;
import dev.skep.exec.function.cast.NestedTypes;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.FormatDescriptor.Trait;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.FieldSpelling;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Sink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The types by which a result is printed. Hive spells a struct's fields as they were declared when
 * it fetches rows straight from an ORC or Parquet table, and in lower case when a job made them.
 */
final class PrintedTypes {
  private PrintedTypes() {}

  static List<DataType> of(Sink sink, Settings settings) {
    Operator source = sink.input();
    while (source instanceof Project || source instanceof Filter || source instanceof Limit) {
      source = source.children().get(0);
    }
    Map<DataType, DataType> declared = new HashMap<>();
    if (source instanceof Scan scan
        && FormatDescriptor.ofInput(scan.table().storage().format()).has(Trait.KEEPS_FIELD_SPELLING)
        && !settings.get(OptimizerSettings.FETCH_CONVERSION).equalsIgnoreCase("none")) {
      scan.table().storage().columns().forEach(column -> add(column.declaredType(), declared));
    }
    return Column.types(sink.columns()).stream()
        .map(type -> declared.getOrDefault(type, type))
        .toList();
  }

  private static void add(DataType type, Map<DataType, DataType> declared) {
    if (type.isNested()) {
      declared.putIfAbsent(FieldSpelling.inLowerCase(type), type);
      NestedTypes.parts(type).forEach(part -> add(part, declared));
    }
  }
}
