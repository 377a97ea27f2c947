package dev.skep.exec.function.encoding;

import static dev.skep.exec.type.PrimitiveType.VOID;

import dev.skep.exec.function.Argument;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.io.Serializable;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Hides parts of strings, integers and dates; values of other types become NULL. */
public final class Masks {
  private static final int KEEP = -1;

  private Masks() {}

  /** What replaces each kind of character, each digit of a number and each field of a date. */
  record Style(
      int count,
      int upper,
      int lower,
      int digit,
      int other,
      int number,
      int day,
      int month,
      int year)
      implements Serializable {
    int replace(int character) {
      int replacement =
          switch (Character.getType(character)) {
            case Character.UPPERCASE_LETTER -> upper;
            case Character.LOWERCASE_LETTER -> lower;
            case Character.DECIMAL_DIGIT_NUMBER -> digit;
            default -> other;
          };
      return replacement < 0 ? character : replacement;
    }

    LocalDate replace(LocalDate date) {
      return LocalDate.of(
              year == KEEP ? date.getYear() : year,
              month == KEEP ? date.getMonthValue() : month + 1,
              1)
          .plusDays((day == KEEP ? date.getDayOfMonth() : day) - 1L);
    }
  }

  /** Whether to hide the character that has so many before and after it. */
  private interface Extent {
    boolean hides(int before, int after, int count);
  }

  @Scalar(
      name = "mask",
      doc =
          "Hides a. Further arguments replace upper case (X), lower case (x), digits (n), other characters, a number's digits (1), and a date's day (1), month (0 for January) and year (0); -1 keeps them.",
      example = "mask('Ab-12') = Xx-nn")
  @Typed("maskType")
  public static @Nullable Object mask(CallSite site, Object a, @Nullable Object... unusedStyle) {
    return hide(site, a, (before, after, count) -> true);
  }

  @Scalar(
      name = "mask_first_n",
      doc = "Masks the first b, or 4, characters; further arguments are mask's.",
      example = "mask_first_n('Ab-12', 2) = Xx-12")
  @Typed("maskType")
  public static @Nullable Object maskFirst(
      CallSite site, Object a, @Nullable Object... unusedStyle) {
    return hide(site, a, (before, after, count) -> before < count);
  }

  @Scalar(
      name = "mask_last_n",
      doc = "Masks the last b, or 4, characters; further arguments are mask's.",
      example = "mask_last_n(98765, 2) = 98711")
  @Typed("maskType")
  public static @Nullable Object maskLast(
      CallSite site, Object a, @Nullable Object... unusedStyle) {
    return hide(site, a, (before, after, count) -> after < count);
  }

  @Scalar(
      name = "mask_show_first_n",
      doc = "Masks all but the first b, or 4, characters; further arguments are mask's.",
      example = "mask_show_first_n('Ab-12', 1) = Ax-nn")
  @Typed("maskType")
  public static @Nullable Object showFirst(
      CallSite site, Object a, @Nullable Object... unusedStyle) {
    return hide(site, a, (before, after, count) -> before >= count);
  }

  @Scalar(
      name = "mask_show_last_n",
      doc = "Masks all but the last b, or 4, characters; further arguments are mask's.",
      example = "mask_show_last_n('Ab-12', 1) = Xx-n2")
  @Typed("maskType")
  public static @Nullable Object showLast(
      CallSite site, Object a, @Nullable Object... unusedStyle) {
    return hide(site, a, (before, after, count) -> after >= count);
  }

  @Scalar(
      name = "mask_hash",
      doc = "The SHA-256 hash of a string in hexadecimal.",
      example = "substr(mask_hash('ABC'), 1, 16) = b5d4045c3f466fa9",
      cost = Cost.HIGH)
  @Typed("maskType")
  public static @Nullable Object maskHash(CallSite site, Digests.Digester digester, Object a) {
    DataType type = site.function().argumentTypes().get(0);
    return type.isCharacter()
        ? digester.hex(
            "SHA-256",
            type instanceof CharType ? Text.of(ValueText.print(a, type, ZoneOffset.UTC)) : (Text) a)
        : null;
  }

  private static @Nullable Object hide(CallSite site, Object value, Extent extent) {
    Style style = site.detail(Style.class);
    DataType type = site.function().resultType();
    if (type.isCharacter()) {
      String text = ValueText.print(value, site.function().argumentTypes().get(0), ZoneOffset.UTC);
      return Characters.fit(Text.of(hide(text, extent, style.count, style::replace)), type);
    } else if (type.isIntegral()) {
      BigInteger number = BigInteger.valueOf(((Number) value).longValue());
      long digits =
          new BigInteger(
                  hide(number.abs().toString(), extent, style.count, digit -> '0' + style.number))
              .longValue();
      return Boxing.fromLong(type, number.signum() < 0 ? -digits : digits);
    }
    return value instanceof LocalDate date ? style.replace(date) : null;
  }

  private static String hide(String text, Extent extent, int count, IntUnaryOperator replace) {
    int[] characters = text.codePoints().toArray();
    for (int i = 0; i < characters.length; i++) {
      if (extent.hides(i, characters.length - 1 - i, count)) {
        characters[i] = replace.applyAsInt(characters[i]);
      }
    }
    return new String(characters, 0, characters.length);
  }

  static Signature maskType(Signature call) {
    int first = call.name().endsWith("_n") ? 2 : 1;
    call.expect(1, first + 8);
    Style style =
        new Style(
            first == 2 ? number(call, 1, Integer.MIN_VALUE, Integer.MAX_VALUE, 4) : 0,
            character(call, first, 'X'),
            character(call, first + 1, 'x'),
            character(call, first + 2, 'n'),
            character(call, first + 3, KEEP),
            number(call, first + 4, 0, 9, 1),
            keeps(call, first + 5) ? KEEP : number(call, first + 5, 1, 31, 1),
            keeps(call, first + 6) ? KEEP : number(call, first + 6, 0, 11, 0),
            number(call, first + 7, KEEP, 9999, 0));
    DataType type = call.type(0);
    return call.with(style)
        .returns(
            type instanceof CharType
                ? new CharType(CharType.MAX_LENGTH)
                : type instanceof VarcharType ? new VarcharType(VarcharType.MAX_LENGTH) : type);
  }

  private static int character(Signature call, int argument, int otherwise) {
    if (isGiven(call, argument) && call.type(argument).isCharacter()) {
      return call.constantString(argument).codePoints().findFirst().orElse(otherwise);
    }
    return number(call, argument, KEEP, Character.MAX_CODE_POINT, otherwise);
  }

  private static boolean isGiven(Signature call, int argument) {
    return argument < call.count()
        && call.type(argument) != VOID
        && !call.arguments().get(argument).equals(Argument.constant(call.type(argument), null));
  }

  private static boolean keeps(Signature call, int argument) {
    return number(call, argument, KEEP, KEEP, 0) == KEEP;
  }

  private static int number(Signature call, int argument, int least, int most, int otherwise) {
    int value = isGiven(call, argument) ? call.constantInt(argument) : otherwise;
    return value < least || value > most ? otherwise : value;
  }
}
