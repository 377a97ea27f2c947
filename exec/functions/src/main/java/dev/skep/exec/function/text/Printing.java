package dev.skep.exec.function.text;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Compiled;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.SessionZone;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.HexFormat;
import java.util.IllegalFormatException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints values by a format. */
public final class Printing {
  /** No double has more digits after the point. */
  private static final int MOST_PLACES = 340;

  private Printing() {}

  /** The format that the second argument stands for. */
  public static final class NumberFormat extends Compiled<DecimalFormat> {
    public NumberFormat(CallSite site) {
      super(site, 1, NumberFormat::compile);
    }

    private static DecimalFormat compile(Text pattern) {
      try {
        return new DecimalFormat(pattern.toString(), DecimalFormatSymbols.getInstance(Locale.US));
      } catch (IllegalArgumentException e) {
        throw ErrorCode.INVALID_VALUE.raise("invalid number format '" + pattern + "'").causedBy(e);
      }
    }
  }

  @Scalar(
      name = "format_number",
      doc = "Prints a with commas and b places, or by the DecimalFormat pattern b.",
      example = "format_number(12345.678, 2) = 12,345.68",
      cost = Cost.HIGH)
  public static @Nullable String formatNumber(NumberFormat format, Number a, long places) {
    String fraction = places <= 0 ? "" : "." + "0".repeat((int) Math.min(places, MOST_PLACES));
    return places < 0 ? null : formatNumber(format, a, Text.of("#,##0" + fraction));
  }

  public static String formatNumber(NumberFormat format, Number a, Text pattern) {
    return format.of(pattern).format(a);
  }

  @Scalar(
      name = "printf",
      doc = "Prints the further arguments by a, as Java's Formatter does.",
      example = "printf('%s costs %.2f', 'tea', 1.5) = tea costs 1.50",
      cost = Cost.HIGH)
  public static String printf(
      CallSite site, SessionZone zone, String format, @Nullable Object... values) {
    @Nullable Object[] printable = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value instanceof BigDecimal decimal) {
        printable[i] = decimal.doubleValue();
      } else if (value == null || value instanceof Number || value instanceof Boolean) {
        printable[i] = value;
      } else if (site.function().argumentTypes().get(i + 1) == PrimitiveType.BINARY) {
        printable[i] = HexFormat.ofDelimiter(" ").formatHex(((Text) value).toByteArray());
      } else {
        printable[i] =
            ValueText.print(value, site.function().argumentTypes().get(i + 1), zone.id());
      }
    }
    try {
      return String.format(Locale.US, format, printable);
    } catch (IllegalFormatException e) {
      throw ErrorCode.INVALID_VALUE
          .raise("printf cannot use '" + format + "': " + e.getMessage())
          .causedBy(e);
    }
  }
}
