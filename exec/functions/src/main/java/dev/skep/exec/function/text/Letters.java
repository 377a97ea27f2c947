package dev.skep.exec.function.text;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TextBuffer;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import java.util.Locale;

/** Functions that change a string character by character. */
public final class Letters {
  private Letters() {}

  @Scalar(
      name = {"lower", "lcase"},
      doc = "a in lower case.",
      example = "lower('Äb C') = äb c",
      canFail = false)
  @Typed("sameCharacterType")
  public static Text lower(TextBuffer out, Text a) {
    return Characters.isAscii(a)
        ? flipCase(out, a, 'A')
        : Text.of(a.toString().toLowerCase(Locale.ROOT));
  }

  @Scalar(
      name = {"upper", "ucase"},
      doc = "a in upper case.",
      example = "upper('äb C') = ÄB C",
      canFail = false)
  @Typed("sameCharacterType")
  public static Text upper(CallSite site, TextBuffer out, Text a) {
    return Characters.isAscii(a)
        ? flipCase(out, a, 'a')
        : Characters.fit(
            Text.of(a.toString().toUpperCase(Locale.ROOT)), site.function().resultType());
  }

  @Scalar(
      name = "initcap",
      doc = "Puts each word's first letter in upper case and the rest in lower case.",
      example = "initcap('tHe soap') = The Soap",
      canFail = false)
  public static String capitalize(String a) {
    StringBuilder out = new StringBuilder(a.length());
    for (int next : a.toLowerCase(Locale.ROOT).codePoints().toArray()) {
      boolean startsWord = out.isEmpty() || Character.isWhitespace(out.charAt(out.length() - 1));
      out.appendCodePoint(startsWord ? Character.toTitleCase(next) : next);
    }
    return out.toString();
  }

  @Scalar(
      name = "reverse",
      doc = "The characters in reverse order.",
      example = "reverse('abç') = çba",
      canFail = false)
  public static Text reverse(TextBuffer out, Text a) {
    byte[] bytes = out.resize(a.length());
    for (int from = 0; from < a.length(); ) {
      int to = Characters.advance(a, from, 1);
      System.arraycopy(a.bytes(), a.start() + from, bytes, a.length() - to, to - from);
      from = to;
    }
    return out.text();
  }

  @Scalar(
      name = "replace",
      doc = "Replaces each b in a with c.",
      example = "replace('banana', 'an', 'o') = booa")
  public static Text replace(TextBuffer out, Text a, Text sought, Text replacement) {
    out.clear();
    int from = 0;
    if (sought.length() == 0) {
      while (from < a.length()) {
        int next = Characters.advance(a, from, 1);
        out.append(replacement).append(a, from, next);
        from = next;
      }
      return out.append(replacement).text();
    }
    for (int at; (at = TextSearch.indexOf(a, sought, from)) >= 0; from = at + sought.length()) {
      out.append(a, from, at).append(replacement);
    }
    return out.append(a, from, a.length()).text();
  }

  @Scalar(
      name = "translate",
      doc =
          "Replaces each character of b with the one at its position in c, or removes it if c is shorter.",
      example = "translate('abcd', 'abd', '12') = 12c",
      canFail = false)
  public static String translate(String a, String from, String to) {
    StringBuilder out = new StringBuilder(a.length());
    int[] replacements = to.codePoints().toArray();
    for (int at = 0; at < a.length(); at = a.offsetByCodePoints(at, 1)) {
      int index = from.indexOf(a.codePointAt(at));
      if (index < 0) {
        out.appendCodePoint(a.codePointAt(at));
      } else if (from.codePointCount(0, index) < replacements.length) {
        out.appendCodePoint(replacements[from.codePointCount(0, index)]);
      }
    }
    return out.toString();
  }

  @Scalar(
      name = "ascii",
      doc = "The first byte, signed; 0 for an empty string.",
      example = "ascii('AB') = 65",
      canFail = false,
      cost = Cost.LOW)
  public static int ascii(Text a) {
    return a.length() == 0 ? 0 : a.byteAt(0);
  }

  @Scalar(
      name = "chr",
      doc = "The character whose code is a modulo 256; empty if a is negative, also as a smallint.",
      example = "chr(65) = A",
      canFail = false)
  public static String character(long code) {
    return code < 0 || (short) code < 0 ? "" : Character.toString((int) (code % 256));
  }

  public static String character(double code) {
    return code < 0 ? "" : character((int) code);
  }

  private static Text flipCase(TextBuffer out, Text ascii, char firstLetter) {
    byte[] bytes = out.resize(ascii.length());
    for (int i = 0; i < ascii.length(); i++) {
      byte unit = ascii.byteAt(i);
      int isLetter = ((firstLetter - 1 - unit) & (unit - firstLetter - 26)) >>> 31;
      bytes[i] = (byte) (unit ^ isLetter << 5);
    }
    return out.text();
  }

  static Signature sameCharacterType(Signature call) {
    DataType given = call.arguments().get(0).type();
    return given.isCharacter() ? call.takes(0, given).returns(given) : call;
  }
}
