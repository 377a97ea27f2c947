package dev.skep.cli;

import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import dev.skep.session.SessionSettings;
import java.io.IOException;
import java.io.OutputStream;

/** Rows as Hive's CLI prints them: tabs between the values, and nothing quoted. */
final class PlainPrinter extends RowPrinter {
  PlainPrinter(ResultHeader header, PrintOptions options, OutputStream out) {
    super(
        header,
        options,
        options
            .escapeLineBreaks()
            .orElse(header.settings().get(SessionSettings.ESCAPE_LINE_BREAKS)),
        out);
  }

  @Override
  void begin() throws IOException {
    if (!header.verbatim()
        && options.showHeader().orElse(header.settings().get(SessionSettings.PRINT_HEADER))) {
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
        print(cell(batch, column, row));
      }
    }
    out.write('\n');
  }
}
