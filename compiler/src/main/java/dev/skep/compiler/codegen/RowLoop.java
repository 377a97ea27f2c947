package dev.skep.compiler.codegen;

import dev.skep.exec.vector.Batch;
import dev.skep.semantic.expression.Column;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A generated method over the selected rows of a batch. */
final class RowLoop {
  final Code code;
  final String batch;
  final String rows;
  final String count;

  private final List<Column> input;
  private final Set<Column> needed;

  RowLoop(ClassSource source, List<Column> input, Set<Column> needed) {
    this.input = input;
    this.needed = needed;
    code = new Code(source);
    batch = code.parameter(Batch.class, "batch");
    rows = code.parameter(int[].class, "rows");
    count = code.parameter(int.class, "count");
  }

  String parameters() {
    return code.name(Batch.class) + " batch, int[] rows, int count";
  }

  /** A column's vector, which is decoded in the selected rows. */
  String vector(Column column) {
    return batch + ".column(" + input.indexOf(column) + ", " + rows + ", " + count + ")";
  }

  void produce(Consumer<Row> body) {
    String index = code.declare(int.class, "index", "0");
    code.loop(
        index + " < " + count,
        () -> {
          Row row = new Row(code, needed::contains);
          row.addTrack(
              batch,
              ", " + rows + ", " + count,
              code.declare(int.class, "row", rows + "[" + index + "]"),
              input);
          body.accept(row);
          code.line(index + "++;");
        });
  }
}
