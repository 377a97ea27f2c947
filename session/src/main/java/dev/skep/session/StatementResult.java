package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import java.util.function.Consumer;

/** What executing a statement gives. */
sealed interface StatementResult {
  /** The statement's work is over, and it has no rows. */
  record Done() implements StatementResult {}

  /**
   * Rows whose columns are known before any is computed.
   *
   * @param source computes them into a sink, at the sink's pace, and finishes it. It is used once,
   *     while the statement's scope is open.
   */
  record Rows(ResultHeader header, Consumer<BatchSink> source) implements StatementResult {
    static Rows ofStrings(List<String> names, List<List<String>> values, Settings settings) {
      ResultHeader header = ResultHeader.ofStrings(names, settings, false);
      return new Rows(
          header,
          sink -> {
            Batch batch = Batch.allocate(header.types(), values.size());
            values.forEach(
                row ->
                    batch.appendRow(
                        row.stream().map(cell -> cell == null ? null : Text.of(cell)).toList()));
            sink.accept(batch);
            sink.finish();
          });
    }
  }
}
