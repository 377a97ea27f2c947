package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.KernelOutput;
import dev.skep.exec.kernel.RowCollector;
import dev.skep.exec.kernel.RowCollector.Origin;
import dev.skep.exec.type.Layout;
import dev.skep.semantic.expression.Column;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Generates the end of a loop whose rows go on as a batch; see {@link RowCollector}. */
final class CollectRows {
  private CollectRows() {}

  static KernelOutput.Factory consume(Row row, String terminal, List<Column> output) {
    Code code = row.code();
    String collector =
        code.hoist(
            RowCollector.class, "out", "(" + code.name(RowCollector.class) + ") " + terminal);
    String at = code.declare(int.class, "at", collector + ".size");
    List<Origin> origins = new ArrayList<>();
    boolean variableWidth = false;
    Set<BatchCursor> used =
        new LinkedHashSet<>(List.of(row.tracks().get(RowCollector.INPUT_TRACK)));
    for (Column column : output) {
      Row.Stored stored = row.storage(column).orElse(null);
      if (stored == null) {
        write(
            code,
            collector,
            BatchCursor.vector(code, column.type(), collector + ".columns[" + origins.size() + "]"),
            at,
            row.column(column));
        origins.add(Origin.computed(column.type()));
        variableWidth |= column.type().layout() == Layout.BYTES || column.type().isNested();
      } else {
        used.add(stored.track());
        origins.add(new Origin(column.type(), stored.track().number(), stored.column()));
      }
    }
    for (BatchCursor track : used) {
      code.atTop(collector + ".sources[" + track.number() + "] = " + track.batch() + ";");
      code.assign(
          code.hoist(int[].class, "track", collector + ".tracks[" + track.number() + "]")
              + "["
              + at
              + "]",
          track.row());
    }
    code.assign(collector + ".size", at + " + 1");
    code.when(
        at
            + " + 1 == "
            + collector
            + ".capacity"
            + (variableWidth ? " || " + collector + ".room < 0L" : ""),
        () -> code.line(collector + ".flush();"));
    return new RowCollector.Plan(origins, row.tracks().size());
  }

  private static void write(Code code, String collector, String vector, String at, Value value) {
    code.when(
        value.isNull(),
        () -> code.line(vector + ".setNull(" + at + ");"),
        () -> {
          switch (value.type().layout()) {
            case LONG -> code.assign(vector + ".values[" + at + "]", value.word());
            case DOUBLE -> code.assign(vector + ".values[" + at + "]", value.value());
            case WIDE -> {
              code.assign(vector + ".high[" + at + "]", value.high());
              code.assign(vector + ".low[" + at + "]", value.low());
            }
            case BYTES, OBJECT ->
                code.line(
                    collector + ".set(" + vector + ", " + at + ", " + value.arguments() + ");");
          }
        });
  }
}
