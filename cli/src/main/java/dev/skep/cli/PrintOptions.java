package dev.skep.cli;

import java.text.DecimalFormat;
import java.util.Optional;
import org.apache.commons.cli.ParseException;

/**
 * How rows are printed. An empty option is one that the command line does not give, and that each
 * format has its own answer to.
 *
 * @param format empty for Hive's, or for a table at a prompt and as Beeline
 * @param numberPattern of a {@link DecimalFormat}
 */
record PrintOptions(
    Optional<ResultFormat> format,
    Optional<Boolean> showHeader,
    String delimiter,
    boolean emptyNulls,
    Optional<Boolean> escapeLineBreaks,
    Optional<String> numberPattern,
    boolean binaryAsNumbers,
    boolean colour,
    TableShape table) {

  /**
   * @param headerInterval 0 for one header only
   * @param lineWidth at which lines are cut
   * @param measuredRows how many rows are held to set the columns' widths
   * @param remeasured whether each further block of so many rows sets them anew
   */
  record TableShape(
      int headerInterval, int columnWidth, int lineWidth, int measuredRows, boolean remeasured) {
    static TableShape of(Flags flags) throws ParseException {
      Optional<Boolean> incremental = flags.toggled("incremental");
      int blockRows = Math.max(1, number(flags, "incrementalBufferRows", 1000));
      int maxWidth = number(flags, "maxWidth", 80);
      return new TableShape(
          number(flags, "headerInterval", 0),
          number(flags, "maxColumnWidth", Integer.MAX_VALUE),
          flags.toggled("truncateTable").orElse(false) ? maxWidth : Integer.MAX_VALUE,
          incremental.orElse(true) ? blockRows : Integer.MAX_VALUE,
          incremental.orElse(flags.has("incrementalBufferRows")));
    }
  }

  static PrintOptions of(Flags flags) throws ParseException {
    Optional<ResultFormat> format = flags.value("outputformat").flatMap(ResultFormat::named);
    if (flags.has("outputformat") && format.isEmpty()) {
      throw new ParseException("--outputformat takes " + ResultFormat.names());
    }
    String delimiter = flags.value("delimiterForDSV").orElse("|");
    if (delimiter.isEmpty()) {
      throw new ParseException("--delimiterForDSV takes a character");
    }
    Optional<String> pattern = flags.value("numberFormat").filter(text -> !text.equals("default"));
    try {
      pattern.ifPresent(DecimalFormat::new);
    } catch (IllegalArgumentException e) {
      throw new ParseException("--numberFormat takes a pattern: " + e.getMessage());
    }
    return new PrintOptions(
        format,
        flags.toggled("showHeader"),
        Character.toString(delimiter.codePointAt(0)),
        flags.toggled("nullemptystring").orElse(false),
        flags.toggled("escapeCRLF"),
        pattern,
        !flags.toggled("convertBinaryArrayToString").orElse(true),
        flags.toggled("color").orElse(false),
        TableShape.of(flags));
  }

  private static int number(Flags flags, String name, int otherwise) throws ParseException {
    try {
      return Math.max(0, flags.value(name).map(Integer::parseInt).orElse(otherwise));
    } catch (NumberFormatException e) {
      throw new ParseException("--" + name + " takes a whole number");
    }
  }
}
