package dev.skep.exec.function.encoding;

import static dev.skep.exec.type.PrimitiveType.BINARY;

import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.value.Text;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and bytes in other bases. */
public final class Radixes {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Radixes() {}

  @Scalar(name = "bin", doc = "An integer in base 2.", example = "bin(13) = 1101", canFail = false)
  public static String binary(long a) {
    return Long.toBinaryString(a);
  }

  @Scalar(
      name = "hex",
      doc = "An integer, or the bytes of a string, in base 16.",
      example = "hex(255) = FF",
      canFail = false)
  public static String hex(long a) {
    return Long.toHexString(a).toUpperCase(Locale.ROOT);
  }

  public static String hex(Text a) {
    return HEX.formatHex(a.bytes(), a.start(), a.end());
  }

  @Scalar(
      name = "unhex",
      doc = "The bytes that hexadecimal digits stand for.",
      example = "unhex('4869') = Hi",
      canFail = false)
  @Sql(BINARY)
  public static @Nullable Text unhex(String digits) {
    return digits.chars().allMatch(HexFormat::isHexDigit)
        ? Text.of(HEX.parseHex(digits.length() % 2 == 0 ? digits : "0" + digits))
        : null;
  }

  @Scalar(
      name = "conv",
      doc =
          "Converts a from base b to base c as an unsigned 64-bit number, or a signed one if c is negative.",
      example = "conv('ff', 16, 2) = 11111111",
      canFail = false)
  public static @Nullable String convert(String number, int from, int to) {
    if (!isRadix(from) || !isRadix(Math.abs(to)) || number.isEmpty()) {
      return null;
    }
    boolean negative = number.startsWith("-");
    long value = leadingDigits(negative ? number.substring(1) : number, from);
    String digits;
    if (to > 0) {
      digits = Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, to);
    } else {
      digits =
          ((negative || value < 0) ? "-" : "")
              + Long.toUnsignedString(value < 0 ? -value : value, -to);
    }
    return digits.toUpperCase(Locale.ROOT);
  }

  private static boolean isRadix(int radix) {
    return radix >= Character.MIN_RADIX && radix <= Character.MAX_RADIX;
  }

  /** Stops at the first character that is no digit; all bits are set if the number is too large. */
  private static long leadingDigits(String text, int radix) {
    long value = 0;
    for (int i = 0; i < text.length(); i++) {
      int digit = Character.digit(text.charAt(i), radix);
      if (digit < 0) {
        break;
      } else if (Long.compareUnsigned(value, Long.divideUnsigned(-1L - digit, radix)) > 0) {
        return -1;
      }
      value = value * radix + digit;
    }
    return value;
  }
}
