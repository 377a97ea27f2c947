package dev.skep.exec.function.text;

import static dev.skep.exec.type.PrimitiveType.BINARY;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that measure a string or give a part of it. */
public final class Substrings {
  private Substrings() {}

  @Scalar(
      name = "length",
      doc = "The number of characters, or of a binary's bytes.",
      example = "length('héllo') = 5",
      canFail = false)
  public static int length(Text a) {
    return Characters.count(a);
  }

  public static int length(CallSite unused, @Sql(BINARY) Text a) {
    return a.length();
  }

  @Scalar(
      name = {"character_length", "char_length"},
      doc = "The number of characters.",
      example = "char_length('héllo') = 5",
      canFail = false)
  public static int characterLength(Text a) {
    return Characters.count(a);
  }

  @Scalar(
      name = "octet_length",
      doc = "The number of bytes.",
      example = "octet_length('héllo') = 6",
      canFail = false,
      cost = Cost.LOW)
  public static int octetLength(Text a) {
    return a.length();
  }

  @Scalar(
      name = {"substr", "substring", "mid"},
      doc =
          "The part of a from position b, counted from 1 or back from -1, of at most c characters or bytes. NULL if b or c exceeds an int.",
      example = "substr('Facebook', -4, 2) = bo",
      canFail = false)
  public static @Nullable Text substring(Text a, long position, long length) {
    if (!areInts(position, length) || Characters.isAscii(reach(a, position, length))) {
      return byteRange(a, position, length);
    }
    int count = Characters.count(a);
    if (length <= 0 || position > count || position < -count) {
      return Text.EMPTY;
    }
    int from = Characters.advance(a, 0, startIndex(position, count));
    return a.slice(from, Characters.advance(a, from, (int) Math.min(length, count)));
  }

  public static @Nullable Text substring(Text a, long position) {
    return substring(a, position, a.length());
  }

  @Sql(BINARY)
  public static @Nullable Text substring(
      CallSite unused, @Sql(BINARY) Text a, long position, long length) {
    return byteRange(a, position, length);
  }

  @Sql(BINARY)
  public static @Nullable Text substring(CallSite unused, @Sql(BINARY) Text a, long position) {
    return byteRange(a, position, a.length());
  }

  @Scalar(
      name = "substring_index",
      doc = "The part of a before the c-th b, or after it if c counts back from the end.",
      example = "substring_index('www.apache.org', '.', 2) = www.apache")
  public static String substringIndex(CallSite site, String a, String delimiter, int count) {
    if (count == 0 || delimiter.isEmpty()) {
      return "";
    }
    int at = count > 0 ? -1 : a.length();
    for (long left = Math.abs((long) count); left > 0; left--) {
      at = count > 0 ? a.indexOf(delimiter, at + 1) : a.lastIndexOf(delimiter, at - 1);
      if (at < 0) {
        return a;
      }
    }
    if (count < 0 && delimiter.length() > 1) {
      site.warnings()
          .add(
              "substring_index from the end kept, as in Hive, all but the first character of a delimiter",
              () -> "'" + delimiter + "'");
    }
    return count > 0 ? a.substring(0, at) : a.substring(at + 1);
  }

  @Scalar(
      name = "instr",
      doc =
          "The position of the first, or d-th, b in a, from 1; 0 if there is none. The search starts at position c, and goes backwards if c is negative.",
      example = "instr('Facebook', 'boo') = 5")
  public static int inString(Text a, Text sought) {
    return positionFrom(a, sought, 0);
  }

  public static int inString(CallSite site, NullResult result, Text a, Text sought, int start) {
    return inString(site, result, a, sought, start, 1);
  }

  /** Hive searches backwards from a constant 0, and finds nothing from a column's. */
  public static int inString(
      CallSite site, NullResult result, Text a, Text sought, int start, int occurrence) {
    if (occurrence < 1 && site.constants().containsKey(3)) {
      throw ErrorCode.INVALID_VALUE.raise(
          "the occurrence for instr must be positive, not " + occurrence);
    } else if (start == 0 && !site.constants().containsKey(2)) {
      return 0;
    } else if (occurrence < 1) {
      return result.none();
    }
    int length = Characters.count(a);
    int step = start > 0 ? 1 : -1;
    int position = start > 0 ? start : Math.min(length, length + start + 1);
    int index = Characters.advance(a, 0, position - 1);
    for (int left = occurrence; position >= 1 && position <= length; position += step) {
      if (TextSearch.occursAt(a, sought, index) && --left == 0) {
        return position;
      }
      do {
        index += step;
      } while (index > 0 && index < a.length() && Characters.isContinuation(a.byteAt(index)));
    }
    return 0;
  }

  @Scalar(
      name = {"locate", "position"},
      doc = "The position of the first a in b at or after position c; 0 if there is none.",
      example = "locate('o', 'Facebook', 7) = 7",
      canFail = false)
  @Typed("startAsInt")
  public static int locate(Text sought, Text text, @Nullable Object position) {
    return !(position instanceof Integer start) || start < 1 || start - 1 > Characters.count(text)
        ? 0
        : positionFrom(
            text, sought, sought.length() == 0 ? 0 : Characters.advance(text, 0, start - 1));
  }

  public static int locate(Text sought, Text text) {
    return positionFrom(text, sought, 0);
  }

  @Scalar(
      name = "find_in_set",
      doc = "The position of a in the comma-separated list b; 0 if it is absent.",
      example = "find_in_set('ab', 'abc,b,ab') = 3",
      canFail = false)
  public static int findInSet(String sought, String list) {
    return List.of(list.split(",", -1)).indexOf(sought) + 1;
  }

  @Scalar(
      name = "trim",
      doc = "Removes spaces, or the characters in b, from both ends.",
      example = "trim('xyaxy', 'xy') = a",
      canFail = false)
  public static Text trim(Text a) {
    return trimLeft(trimRight(a));
  }

  public static String trim(String a, String characters) {
    return trimLeft(trimRight(a, characters), characters);
  }

  @Scalar(
      name = "ltrim",
      doc = "Removes spaces, or the characters in b, from the start.",
      example = "ltrim('  a') = a",
      canFail = false)
  public static Text trimLeft(Text a) {
    int from = 0;
    while (from < a.length() && a.byteAt(from) == ' ') {
      from++;
    }
    return a.slice(from, a.length());
  }

  public static String trimLeft(String a, String characters) {
    int from = 0;
    while (from < a.length() && characters.indexOf(a.codePointAt(from)) >= 0) {
      from = a.offsetByCodePoints(from, 1);
    }
    return a.substring(from);
  }

  @Scalar(
      name = "rtrim",
      doc = "Removes spaces, or the characters in b, from the end.",
      example = "rtrim('1.500', '0') = 1.5",
      canFail = false)
  public static Text trimRight(Text a) {
    return Characters.withoutTrailingSpaces(a);
  }

  public static String trimRight(String a, String characters) {
    int to = a.length();
    while (to > 0 && characters.indexOf(a.codePointBefore(to)) >= 0) {
      to = a.offsetByCodePoints(to, -1);
    }
    return a.substring(0, to);
  }

  /** The part of a text that decides a substring if it is ASCII. */
  private static Text reach(Text a, long position, long length) {
    return position < 0
        ? a
        : a.slice(0, (int) Math.min(a.length(), position + Math.max(0, length)));
  }

  private static boolean areInts(long position, long length) {
    return position == (int) position && length == (int) length;
  }

  private static @Nullable Text byteRange(Text a, long position, long length) {
    if (!areInts(position, length)) {
      return null;
    } else if (length <= 0 || position > a.length() || position < -a.length()) {
      return Text.EMPTY;
    }
    int from = startIndex(position, a.length());
    return a.slice(from, from + (int) Math.min(length, a.length() - from));
  }

  private static int startIndex(long position, int count) {
    return (int) (position < 0 ? count + position : Math.max(0, position - 1));
  }

  private static int positionFrom(Text text, Text sought, int from) {
    int index = TextSearch.indexOf(text, sought, from);
    return index < 0 ? 0 : Characters.count(text.slice(0, index)) + 1;
  }

  static Signature startAsInt(Signature call) {
    return call.takes(2, PrimitiveType.INT);
  }
}
