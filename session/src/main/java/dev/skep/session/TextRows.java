package dev.skep.session;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;

/** Turns what a command prints into rows of one column, a line each. */
final class TextRows extends OutputStream {
  private final BatchSink sink;
  private final Batch batch = Batch.allocate(List.of(PrimitiveType.STRING), 16);
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  TextRows(Output output, String column, Settings settings) {
    sink = output.rows(ResultHeader.ofStrings(List.of(column), settings, true));
  }

  static void print(Output output, String column, Settings settings, List<String> lines) {
    try (TextRows rows = new TextRows(output, column, settings)) {
      lines.forEach(line -> rows.add(Text.of(line)));
    }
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
