package dev.skep.cli;

import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Beeline's separated values. In csv2 and tsv2 a value is quoted where it would otherwise be
 * misread, in dsv never, and in the older csv and tsv always.
 */
final class SeparatedPrinter extends RowPrinter {
  /** Beeline's system property, which decides for csv2, tsv2 and dsv alike. */
  private static final String UNQUOTED = "disable.quoting.for.sv";

  private final String separator;
  private final UnaryOperator<String> quoting;

  SeparatedPrinter(
      ResultHeader header, PrintOptions options, ResultFormat format, OutputStream out) {
    super(header, options, options.escapeLineBreaks().orElse(false), out);
    separator =
        switch (format) {
          case CSV, CSV2 -> ",";
          case TSV, TSV2 -> "\t";
          default -> options.delimiter();
        };
    String unquoted = System.getProperty(UNQUOTED, String.valueOf(format == ResultFormat.DSV));
    if (format == ResultFormat.CSV || format == ResultFormat.TSV) {
      quoting = cell -> "'" + cell + "'";
    } else {
      quoting = Boolean.parseBoolean(unquoted) ? UnaryOperator.identity() : this::quoted;
    }
  }

  @Override
  void begin() throws IOException {
    if (options.showHeader().orElse(true)) {
      line(header.names());
    }
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    line(cells(batch, row));
  }

  private void line(List<String> cells) throws IOException {
    print(cells.stream().map(quoting).collect(Collectors.joining(separator, "", "\n")));
  }

  private String quoted(String cell) {
    return Stream.of(separator, "\"", "\n", "\r").anyMatch(cell::contains)
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }
}
