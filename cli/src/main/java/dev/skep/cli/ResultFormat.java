package dev.skep.cli;

import dev.skep.session.ResultHeader;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The ways to print rows: Hive's own, and Beeline's. */
enum ResultFormat {
  HIVE,
  TABLE,
  VERTICAL,
  CSV2,
  TSV2,
  DSV,
  CSV,
  TSV,
  JSON,
  XMLATTR,
  XMLELEMENTS;

  static Optional<ResultFormat> named(String name) {
    return Stream.of(values()).filter(format -> format.name().equalsIgnoreCase(name)).findFirst();
  }

  static String names() {
    StringJoiner names = new StringJoiner(", ");
    for (ResultFormat format : values()) {
      names.add(format.name().toLowerCase(Locale.ROOT));
    }
    return names.toString();
  }

  RowPrinter printer(ResultHeader header, PrintOptions options, OutputStream out) {
    return switch (this) {
      case HIVE -> new PlainPrinter(header, options, out);
      case TABLE -> new TablePrinter(header, options, out);
      case VERTICAL -> new VerticalPrinter(header, options, out);
      case CSV2, TSV2, DSV, CSV, TSV -> new SeparatedPrinter(header, options, this, out);
      case JSON -> new JsonPrinter(header, options, out);
      case XMLATTR, XMLELEMENTS -> new XmlPrinter(header, options, this == XMLATTR, out);
    };
  }
}
