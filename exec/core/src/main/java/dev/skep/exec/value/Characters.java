package dev.skep.exec.value;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.VarcharType;

/** Counts and cuts UTF-8 text by code points. */
public final class Characters {
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Characters() {}

  public static boolean isAscii(Text text) {
    int at = text.start();
    long seen = 0;
    for (int last = text.end() - Long.BYTES; at <= last; at += Long.BYTES) {
      seen |= Bytes.word(text.bytes(), at);
    }
    return ((seen | Bytes.partialWord(text.bytes(), at, text.length() & 7)) & HIGH_BITS) == 0;
  }

  public static int count(Text text) {
    int at = text.start();
    int continuations = 0;
    for (int last = text.end() - Long.BYTES; at <= last; at += Long.BYTES) {
      continuations += continuations(Bytes.word(text.bytes(), at));
    }
    return text.length()
        - continuations
        - continuations(Bytes.partialWord(text.bytes(), at, text.length() & 7));
  }

  /** The byte index that lies {@code characters} after index {@code from}, at most the length. */
  public static int advance(Text text, int from, int characters) {
    int at = from;
    for (int left = characters; left > 0 && at < text.length(); left--) {
      do {
        at++;
      } while (at < text.length() && isContinuation(text.byteAt(at)));
    }
    return at;
  }

  public static boolean isContinuation(byte unit) {
    return (unit & 0xc0) == 0x80;
  }

  /** The text as a value of a character type: cut to its length, and a char without its padding. */
  public static Text fit(Text text, DataType type) {
    if (type instanceof VarcharType varchar) {
      return first(text, varchar.length());
    } else if (type instanceof CharType fixed) {
      return withoutTrailingSpaces(first(text, fixed.length()));
    }
    return text;
  }

  public static Text first(Text text, int characters) {
    return text.length() <= characters ? text : text.slice(0, advance(text, 0, characters));
  }

  public static Text withoutTrailingSpaces(Text text) {
    int end = text.length();
    while (end > 0 && text.byteAt(end - 1) == ' ') {
      end--;
    }
    return text.slice(0, end);
  }

  private static int continuations(long word) {
    return Long.bitCount(word & ~(word << 1) & HIGH_BITS);
  }

  /** Reports a stored text of which {@link #fit} would drop more than a char's padding. */
  public static void checkFits(Text text, DataType type, Warnings warnings) {
    Text whole = type instanceof CharType ? withoutTrailingSpaces(text) : text;
    if (fit(text, type).length() < whole.length()) {
      warnings.dropped("values were cut or rounded to fit " + type, text::toString);
    }
  }
}
