package dev.skep.cli;

import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Beeline's vertical: a line for each value, behind its column's name. */
final class VerticalPrinter extends RowPrinter {
  private final List<String> labels;

  VerticalPrinter(ResultHeader header, PrintOptions options, OutputStream out) {
    super(header, options, options.escapeLineBreaks().orElse(false), out);
    int width = header.names().stream().mapToInt(String::length).max().orElse(0) + 2;
    labels =
        header.names().stream()
            .map(name -> painted(BOLD, name + " ".repeat(width - name.length())))
            .toList();
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    for (int column = 0; column < batch.width(); column++) {
      print(labels.get(column) + cell(batch, column, row) + "\n");
    }
    print("\n");
  }
}
