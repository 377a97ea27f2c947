package dev.skep.exec.format.record;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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

  /**
   * @param spellsNull whether the format has a way to write the NULL
   */
  public void missing(int row, String column, boolean spellsNull) {
    String subject = "fields missing from their rows became NULL";
    Supplier<String> example = () -> places.apply(row) + ": too few delimiters to reach " + column;
    if (spellsNull) {
      warnings.addHarmless(subject, example);
    } else {
      warnings.add(subject, example);
    }
  }

  /** See {@link Warnings#refusesLoss}. */
  public boolean refusesLoss() {
    return warnings.refusesLoss();
  }

  /** See {@link Warnings#dropped}. */
  public void dropped(String subject, int row, Text text) {
    warnings.dropped(subject, () -> example(row, text));
  }

  /** Where loss is refused, makes sure that a value holds all that its text does. */
  public void checkWhole(int row, DataType type, Text text, @Nullable Object value) {
    if (warnings.refusesLoss() && value != null && isCut(type, text, value)) {
      dropped("values were cut or rounded to fit " + type, row, text);
    }
  }

  private static boolean isCut(DataType type, Text text, Object value) {
    if (type.isCharacter()) {
      Text whole = type instanceof CharType ? Characters.withoutTrailingSpaces(text) : text;
      return ((Text) value).length() < whole.length();
    } else if (type.isNumeric()) {
      BigDecimal written = NumberText.parseDecimal(text);
      return written != null && !spells(written, (Number) value);
    }
    return type == PrimitiveType.DATE && text.toString().strip().matches(".*[ T].*[1-9].*");
  }

  /**
   * Programs print a float or a double with its shortest digits, or with any number of its exact
   * ones.
   */
  private static boolean spells(BigDecimal written, Number value) {
    if (!Double.isFinite(value.doubleValue())) {
      return false;
    }
    boolean floating = value instanceof Double || value instanceof Float;
    return written.compareTo(new BigDecimal(value.toString())) == 0
        || (floating
            && written.compareTo(
                    new BigDecimal(value.doubleValue()).round(new MathContext(written.precision())))
                == 0);
  }

  public void extraFields(int row, Text text) {
    report("fields after the table's last column were ignored", row, text);
  }

  public void report(String subject, int row, Text text) {
    warnings.add(subject, () -> example(row, text));
  }

  /** See {@link Warnings#addHarmless}. */
  public void reportHarmless(String subject, int row, Text text) {
    warnings.addHarmless(subject, () -> example(row, text));
  }

  private String example(int row, Text text) {
    return places.apply(row) + (text.length() == 0 ? "" : ": " + quote(text));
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
