package dev.skep.cli;

import dev.skep.exec.vector.Batch;
import dev.skep.session.ResultHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Beeline's xmlattr and xmlelements. */
final class XmlPrinter extends RowPrinter {
  private final boolean attributes;
  private final List<String> names;

  XmlPrinter(ResultHeader header, PrintOptions options, boolean attributes, OutputStream out) {
    super(header, options, options.escapeLineBreaks().orElse(false), out);
    this.attributes = attributes;
    this.names = header.names();
  }

  @Override
  void begin() throws IOException {
    print("<resultset>\n");
  }

  @Override
  void row(Batch batch, int row) throws IOException {
    print(attributes ? "  <result" : "  <result>\n");
    for (int column = 0; column < batch.width(); column++) {
      String name = names.get(column);
      String value =
          cell(batch, column, row)
              .replace("&", "&amp;")
              .replace("\"", "&quot;")
              .replace("<", "&lt;");
      print(
          attributes
              ? " " + name + "=\"" + value + "\""
              : "    <" + name + ">" + value + "</" + name + ">\n");
    }
    print(attributes ? "/>\n" : "  </result>\n");
  }

  @Override
  void end() throws IOException {
    print("</resultset>\n");
  }
}
