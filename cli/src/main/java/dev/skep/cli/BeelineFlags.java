package dev.skep.cli;

import static dev.skep.cli.Flags.toggle;
import static dev.skep.cli.Flags.valued;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;

/** Beeline's preferences, which it takes as {@code --name=value} with the name in any case. */
final class BeelineFlags {
  /** {@link PrintOptions} reads these. */
  static final List<Option> PRINTING =
      List.of(
          valued(null, "outputformat", "FORMAT", ResultFormat.names()),
          toggle(null, "showHeader", "print the column names"),
          valued(null, "delimiterForDSV", "CHAR", "what separates the values of dsv"),
          toggle(null, "nullemptystring", "print nothing for NULL"),
          toggle(null, "escapeCRLF", "print line breaks in values as \\r and \\n"),
          valued(null, "numberFormat", "PATTERN", "print numbers by a pattern such as #,##0.00"),
          toggle(null, "convertBinaryArrayToString", "print binary values as text, or as numbers"),
          toggle(null, "color", "colour tables and vertical output"),
          valued(null, "headerInterval", "ROWS", "repeat a table's header after so many rows"),
          valued(null, "maxColumnWidth", "N", "pad no column of a table beyond this width"),
          toggle(null, "truncateTable", "cut a table's lines at --maxWidth"),
          valued(null, "maxWidth", "N", "the width of the terminal; 80 by default"),
          toggle(null, "incremental", "fit a table's columns to each block of rows, or to all"),
          valued(null, "incrementalBufferRows", "ROWS", "the rows of such a block"),
          toggle(null, "showElapsedTime", "print the time that each statement took"));

  /** They concern Beeline's connection, prompt or debugging output, and change no row. */
  static final List<Option> WITHOUT_EFFECT =
      Stream.concat(
              Stream.of(
                      "autoCommit",
                      "autosave",
                      "fastConnect",
                      "showDbInPrompt",
                      "showNestedErrs",
                      "showWarnings")
                  .map(name -> toggle(null, name, "")),
              Stream.of("isolation", "maxHeight", "maxHistoryRows")
                  .map(name -> valued(null, name, "VALUE", "")))
          .toList();

  private BeelineFlags() {}

  /** The argument, with the name of one of these flags spelt as it is declared. */
  static String respell(String argument) {
    int end = argument.contains("=") ? argument.indexOf('=') : argument.length();
    for (List<Option> options : List.of(PRINTING, WITHOUT_EFFECT)) {
      for (Option option : options) {
        if (argument.substring(0, end).equalsIgnoreCase("--" + option.getLongOpt())) {
          return "--" + option.getLongOpt() + argument.substring(end);
        }
      }
    }
    return argument;
  }
}
