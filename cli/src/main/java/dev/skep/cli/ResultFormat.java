package dev.skep.cli;

import dev.skep.session.ResultHeader;
import dev.skep.session.SessionSettings;
import java.io.OutputStream;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways to print rows: Hive's own, and Beeline's. */
enum ResultFormat {
  HIVE,
  TABLE,
  CSV2,
  TSV2,
  JSON;

  static boolean isKnown(String name) {
    return Stream.of(values()).anyMatch(format -> format.name().equalsIgnoreCase(name));
  }

  /**
   * @param showHeader what the command line says, if anything
   */
  RowPrinter printer(ResultHeader header, Optional<Boolean> showHeader, OutputStream out) {
    if (this == HIVE) {
      boolean named =
          !header.verbatim()
              && showHeader.orElse(header.settings().get(SessionSettings.PRINT_HEADER));
      return new PlainPrinter(header, named, out);
    }
    boolean named = showHeader.orElse(true);
    return switch (this) {
      case TABLE -> new TablePrinter(header, named, out);
      case JSON -> new JsonPrinter(header, out);
      default -> new SeparatedPrinter(header, named, this == CSV2 ? "," : "\t", out);
    };
  }
}
