package dev.skep.cli;

import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;

/** Prints one result. Output is flushed after each batch, and a failure to write is an error. */
abstract class RowPrinter implements BatchSink {
  final ResultHeader header;
  final OutputStream out;
  private final ZoneId zone;
  private boolean begun;

  RowPrinter(ResultHeader header, OutputStream out) {
    this.header = header;
    this.out = out;
    this.zone = header.zone();
  }

  void begin() throws IOException {}

  abstract void row(Batch batch, int row) throws IOException;

  void end() throws IOException {}

  @Override
  public final void accept(Batch batch) {
    try {
      beginOnce();
      for (int row = 0; row < batch.size(); row++) {
        row(batch, row);
      }
      out.flush();
    } catch (IOException e) {
      throw Streams.failure(e);
    }
  }

  @Override
  public final void finish() {
    try {
      beginOnce();
      end();
      out.flush();
    } catch (IOException e) {
      throw Streams.failure(e);
    }
  }

  final String cell(Batch batch, int column, int row) {
    return ValueText.print(
        batch.column(column).get(row), header.columns().get(column).type(), zone);
  }

  final List<String> cells(Batch batch, int row) {
    return IntStream.range(0, batch.width()).mapToObj(column -> cell(batch, column, row)).toList();
  }

  final void print(String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  static String escapeLineBreaks(String text) {
    return text.replace("\r", "\\r").replace("\n", "\\n");
  }

  private void beginOnce() throws IOException {
    if (!begun) {
      begun = true;
      begin();
    }
  }
}
