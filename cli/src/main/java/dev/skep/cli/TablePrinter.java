package dev.skep.cli;

import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;

/** Beeline's table. The first rows set the widths, so that a long result can stream. */
final class TablePrinter extends RowPrinter {
  /** However many rows are to be measured, about so many bytes of them are held at most. */
  private static final long HELD_BYTES = 32 << 20;

  private static final int BYTES_AROUND_CELL = 48;

  /** The bar and the space at each end of a line. */
  private static final int FRAME = 4;

  private final PrintOptions.TableShape shape;
  private final boolean named;
  private final int[] widths;
  private final List<List<String>> held = new ArrayList<>();
  private long heldBytes;
  private boolean streaming;
  private long printed;

  /** These two keep the widths of the first rows. */
  private String rule = "";

  private String heading = "";

  TablePrinter(ResultHeader header, PrintOptions options, OutputStream out) {
    super(header, options, options.escapeLineBreaks().orElse(true), out);
    this.shape = options.table();
    this.named = options.showHeader().orElse(true);
    this.widths = new int[header.columns().size()];
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    List<String> cells = cells(batch, row).stream().map(cell -> cell.replace('\t', ' ')).toList();
    if (streaming) {
      printRow(cells);
      return;
    }
    held.add(cells);
    heldBytes += cells.stream().mapToLong(cell -> cell.length() + BYTES_AROUND_CELL).sum();
    if (held.size() == shape.measuredRows() || heldBytes > HELD_BYTES) {
      release();
      streaming = !shape.remeasured();
    }
  }

  @Override
  void end() throws IOException {
    release();
    print(rule);
  }

  private void release() throws IOException {
    Arrays.fill(widths, 1);
    if (named) {
      measure(header.names());
    }
    held.forEach(this::measure);
    if (rule.isEmpty()) {
      List<String> dashes = Arrays.stream(widths).mapToObj("-"::repeat).toList();
      rule = line("+-", List.of(String.join("-+-", dashes)), GREEN, "-+");
      heading = named ? rule + line("| ", padded(header.names(), true), BOLD, " |") : "";
      print(heading + rule);
    }
    for (List<String> cells : held) {
      printRow(cells);
    }
    held.clear();
    heldBytes = 0;
  }

  private void measure(List<String> cells) {
    Arrays.setAll(
        widths, i -> Math.min(Math.max(widths[i], width(cells.get(i)) + 1), shape.columnWidth()));
  }

  private void printRow(List<String> cells) throws IOException {
    int interval = shape.headerInterval();
    if (named && printed > 0 && interval > 0 && printed % interval == 0) {
      print(heading + rule);
    }
    print(line("| ", padded(cells, false), "", " |"));
    printed++;
  }

  private List<String> padded(List<String> cells, boolean centred) {
    List<String> padded = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      int room = Math.max(0, widths[i] - width(cells.get(i)));
      int before = centred ? room / 2 : 0;
      padded.add(" ".repeat(before) + cells.get(i) + " ".repeat(room - before));
    }
    return padded;
  }

  private String line(String left, List<String> cells, String paint, String right) {
    StringBuilder line = new StringBuilder(painted(GREEN, left));
    int room = shape.lineWidth() > FRAME ? shape.lineWidth() - FRAME : Integer.MAX_VALUE;
    for (int part = 0; part < 2 * cells.size() - 1 && room > 0; part++) {
      String text = cut(part % 2 == 0 ? cells.get(part / 2) : " | ", room);
      line.append(painted(part % 2 == 0 ? paint : GREEN, text));
      room -= text.length();
    }
    return line.append(painted(GREEN, right)).append('\n').toString();
  }

  private static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length + 1 : length);
  }

  /** In a terminal's cells, of which a Chinese character takes two. */
  private static int width(String text) {
    return text.codePoints().map(point -> Math.max(0, WCWidth.wcwidth(point))).sum();
  }
}
