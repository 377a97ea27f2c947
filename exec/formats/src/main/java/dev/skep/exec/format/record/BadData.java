package dev.skep.exec.format.record;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Text;
import java.util.Locale;
import java.util.function.IntFunction;

/** Counts what a reader had to make the best of, with the place where it first did. */
public final class BadData {
  private static final int QUOTED_BYTES = 60;

  private final Warnings warnings;
  private IntFunction<String> places = row -> "";

  public BadData(Warnings warnings) {
    this.warnings = warnings;
  }

  /** Says where the rows of the next batch lie. */
  public void locateBy(IntFunction<String> rowPlaces) {
    places = rowPlaces;
  }

  public String locate(int row) {
    return places.apply(row);
  }

  public void unparsed(int row, String column, DataType type, Text text) {
    warnings.add(
        "fields that did not parse became NULL",
        () -> places.apply(row) + ": " + quote(text) + " as " + type + " for " + column);
  }

  public void missing(int row, String column) {
    warnings.add(
        "fields missing from their rows became NULL",
        () -> places.apply(row) + ": too few delimiters to reach " + column);
  }

  public void extraFields(int row, Text text) {
    report("fields after the table's last column were ignored", row, text);
  }

  public void report(String subject, int row, Text text) {
    warnings.add(subject, () -> places.apply(row) + (text.length() == 0 ? "" : ": " + quote(text)));
  }

  public SkepException failure(int row, String reason) {
    return ErrorCode.UNREADABLE_FILE.raise(places.apply(row), reason);
  }

  /** The start of a text, with its control characters made visible. */
  public static String quote(Text text) {
    StringBuilder quoted = new StringBuilder("'");
    for (char c : text.slice(0, Math.min(text.length(), QUOTED_BYTES)).toString().toCharArray()) {
      quoted.append(c < ' ' ? String.format(Locale.ROOT, "\\%03o", (int) c) : String.valueOf(c));
    }
    return quoted.append(text.length() > QUOTED_BYTES ? "...'" : "'").toString();
  }
}
