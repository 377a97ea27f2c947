package dev.skep.cli;

import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jline.utils.WCWidth;

/** Beeline's table. The first rows set the widths, so that a long result can stream. */
final class TablePrinter extends RowPrinter {
  private static final int MEASURED_ROWS = 1000;

  private final boolean named;
  private final int[] widths;
  private final List<List<String>> held = new ArrayList<>();
  private boolean streaming;

  TablePrinter(ResultHeader header, boolean named, OutputStream out) {
    super(header, out);
    this.named = named;
    this.widths = header.names().stream().mapToInt(name -> named ? width(name) : 0).toArray();
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    List<String> cells =
        cells(batch, row).stream().map(cell -> escapeLineBreaks(cell).replace('\t', ' ')).toList();
    if (streaming) {
      line(cells, false);
      return;
    }
    held.add(cells);
    Arrays.setAll(widths, i -> Math.max(widths[i], width(cells.get(i))));
    if (held.size() == MEASURED_ROWS) {
      release();
    }
  }

  @Override
  void end() throws IOException {
    if (!streaming) {
      release();
    }
    rule();
  }

  private void release() throws IOException {
    streaming = true;
    rule();
    if (named) {
      line(header.names(), true);
      rule();
    }
    for (List<String> cells : held) {
      line(cells, false);
    }
  }

  private void rule() throws IOException {
    print(
        Arrays.stream(widths)
            .mapToObj(width -> "-".repeat(width + 3))
            .collect(Collectors.joining("+", "+", "+\n")));
  }

  private void line(List<String> cells, boolean centred) throws IOException {
    StringBuilder line = new StringBuilder("|");
    for (int i = 0; i < widths.length; i++) {
      int room = Math.max(0, widths[i] + 1 - width(cells.get(i)));
      int before = centred ? room / 2 : 0;
      line.append(" ".repeat(before + 1)).append(cells.get(i));
      line.append(" ".repeat(room - before + 1)).append('|');
    }
    print(line.append('\n').toString());
  }

  /** In a terminal's cells, of which a Chinese character takes two. */
  private static int width(String text) {
    return text.codePoints().map(point -> Math.max(0, WCWidth.wcwidth(point))).sum();
  }
}
