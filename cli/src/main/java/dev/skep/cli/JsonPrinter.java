package dev.skep.cli;

import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;

/** Beeline's json: one object per result, whose "resultset" holds an object per row. */
final class JsonPrinter extends RowPrinter {
  private String separator = "";

  JsonPrinter(ResultHeader header, PrintOptions options, OutputStream out) {
    super(header, options, options.escapeLineBreaks().orElse(false), out);
  }

  @Override
  void begin() throws IOException {
    print("{\"resultset\":[");
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    StringBuilder json = new StringBuilder(separator).append('{');
    for (int column = 0; column < batch.width(); column++) {
      ValueText.appendQuoted(
          json.append(column == 0 ? "" : ","), header.columns().get(column).name());
      json.append(':');
      Object value = batch.column(column).get(row);
      if (value == null) {
        json.append("null");
      } else if (value instanceof Boolean
          || (value instanceof Number number
              && Double.isFinite(number.doubleValue())
              && options.numberPattern().isEmpty())) {
        json.append(cell(batch, column, row));
      } else {
        ValueText.appendQuoted(json, cell(batch, column, row));
      }
    }
    print(json.append('}').toString());
    separator = ",";
  }

  @Override
  void end() throws IOException {
    print("]}\n");
  }
}
