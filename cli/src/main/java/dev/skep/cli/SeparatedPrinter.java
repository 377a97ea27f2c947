package dev.skep.cli;

import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Beeline's csv2 and tsv2. A value is quoted where it would otherwise be misread. */
final class SeparatedPrinter extends RowPrinter {
  private final boolean named;
  private final String separator;

  SeparatedPrinter(ResultHeader header, boolean named, String separator, OutputStream out) {
    super(header, out);
    this.named = named;
    this.separator = separator;
  }

  @Override
  void begin() throws IOException {
    if (named) {
      line(header.names());
    }
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    line(cells(batch, row));
  }

  private void line(List<String> cells) throws IOException {
    print(cells.stream().map(this::quoted).collect(Collectors.joining(separator, "", "\n")));
  }

  private String quoted(String cell) {
    return Stream.of(separator, "\"", "\n", "\r").anyMatch(cell::contains)
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }
}
