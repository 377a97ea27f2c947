package dev.skep.cli;

import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import dev.skep.session.SessionSettings;
import java.io.IOException;
import java.io.OutputStream;

/** Rows as Hive's CLI prints them: tabs between the values, and nothing quoted. */
final class PlainPrinter extends RowPrinter {
  private final boolean named;
  private final boolean escaping;

  PlainPrinter(ResultHeader header, boolean named, OutputStream out) {
    super(header, out);
    this.named = named;
    this.escaping = !header.verbatim() && header.settings().get(SessionSettings.ESCAPE_LINE_BREAKS);
  }

  @Override
  void begin() throws IOException {
    if (named) {
      print(String.join("\t", header.names()) + "\n");
    }
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    for (int column = 0; column < batch.width(); column++) {
      if (column > 0) {
        out.write('\t');
      }
      if (header.verbatim() && batch.column(column).get(row) instanceof Text line) {
        out.write(line.bytes(), line.start(), line.length());
      } else {
        String cell = cell(batch, column, row);
        print(escaping ? escapeLineBreaks(cell) : cell);
      }
    }
    out.write('\n');
  }
}
