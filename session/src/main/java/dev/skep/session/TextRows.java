package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/** Turns what a command prints into rows of one column, a line each. */
final class TextRows extends OutputStream {
  private final BatchSink sink;
  private final Batch batch = Batch.allocate(List.of(PrimitiveType.STRING), 16);
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  private TextRows(BatchSink sink) {
    this.sink = sink;
  }

  /** A result whose rows are what a command prints once they are asked for. */
  static StatementResult.Rows of(String column, Settings settings, Consumer<TextRows> command) {
    return new StatementResult.Rows(
        ResultHeader.ofStrings(List.of(column), settings, true),
        sink -> {
          try (TextRows rows = new TextRows(sink)) {
            command.accept(rows);
          }
        });
  }

  static StatementResult.Rows ofLines(String column, Settings settings, List<String> lines) {
    return of(column, settings, rows -> lines.forEach(line -> rows.add(Text.of(line))));
  }

  @Override
  public void write(int next) {
    if (next == '\n') {
      add(Text.of(line.toByteArray()));
      line.reset();
    } else {
      line.write(next);
    }
  }

  @Override
  public void flush() {
    sink.accept(batch);
    batch.reset();
  }

  @Override
  public void close() {
    if (line.size() > 0) {
      write('\n');
    }
    flush();
    sink.finish();
  }

  private void add(Text text) {
    batch.appendRow(List.of(text));
    if (batch.size() == Batch.ROWS) {
      flush();
    }
  }
}
