package dev.skep.cli;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints one result. Output is flushed after each batch, and a failure to write is an error. */
abstract class RowPrinter implements BatchSink {
  static final String BOLD = "\033[1m";
  static final String GREEN = "\033[1;32m";
  private static final String NORMAL = "\033[m";

  final ResultHeader header;
  final PrintOptions options;
  final OutputStream out;
  private final boolean escaping;
  private final ZoneId zone;
  private final @Nullable NumberFormat numbers;
  private boolean begun;

  /**
   * @param escaping whether line breaks in values are printed as {@code \r} and {@code \n}
   */
  RowPrinter(ResultHeader header, PrintOptions options, boolean escaping, OutputStream out) {
    this.header = header;
    this.options = options;
    this.out = out;
    this.escaping = escaping;
    this.zone = header.zone();
    this.numbers = options.numberPattern().map(DecimalFormat::new).orElse(null);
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
    Object value = batch.column(column).get(row);
    DataType type = header.columns().get(column).type();
    if (value == null && options.emptyNulls()) {
      return "";
    } else if (numbers != null && value instanceof Number) {
      return numbers.format(value);
    } else if (options.binaryAsNumbers()
        && type == PrimitiveType.BINARY
        && value instanceof Text bytes) {
      return Arrays.toString(bytes.toByteArray());
    }
    String text = ValueText.print(value, type, zone);
    return escaping ? text.replace("\r", "\\r").replace("\n", "\\n") : text;
  }

  final List<String> cells(Batch batch, int row) {
    return IntStream.range(0, batch.width()).mapToObj(column -> cell(batch, column, row)).toList();
  }

  final void print(String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  final String painted(String paint, String text) {
    return options.colour() && !paint.isEmpty() ? paint + text + NORMAL : text;
  }

  private void beginOnce() throws IOException {
    if (!begun) {
      begun = true;
      begin();
    }
  }
}
