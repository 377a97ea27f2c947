package dev.skep.exec.function.document;

import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of one JSON document lie in its bytes. It takes only what is plainly JSON, and
 * leaves to {@link Json} the rest, whether broken or just unusual.
 *
 * <p>Values are numbered in the order in which they start, so 0 is the whole document.
 */
public final class JsonIndex {
  public static final int NONE = -1;

  private static final int MOST_BYTES = 32 << 10;
  private static final int MOST_DEPTH = 64;
  private static final int MOST_DIGITS = 100;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int TRUE = Bytes.halfWord(Text.of("true").bytes(), 0);
  private static final int ALSE = Bytes.halfWord(Text.of("alse").bytes(), 0);
  private static final int NULL = Bytes.halfWord(Text.of("null").bytes(), 0);

  // A value's fields in the tape. AFTER is the first value that is not inside it.
  private static final int START = 0;
  private static final int END = 1;
  private static final int KEY_START = 2;
  private static final int KEY_LENGTH = 3;
  private static final int AFTER = 4;
  private static final int VERBATIM = 5;
  private static final int FIELDS = 6;

  /** A copy of the document. Zeros follow it, at which every loop stops. */
  private byte[] bytes = new byte[256];

  private int length = -1;
  private int[] tape = new int[32 * FIELDS];
  private int used;
  private boolean valid;
  private boolean unknownEscapes;

  /** Whether the last string or number would be printed just as it is written. */
  private boolean verbatim;

  boolean holds(Text document) {
    return length == document.length()
        && Arrays.equals(bytes, 0, length, document.bytes(), document.start(), document.end());
  }

  public void load(Text document) {
    valid = false;
    length = -1;
    if (document.length() > MOST_BYTES) {
      return;
    }
    length = document.length();
    if (bytes.length < length + 2 * Long.BYTES) {
      bytes = new byte[2 * length + 2 * Long.BYTES];
    }
    System.arraycopy(document.bytes(), document.start(), bytes, 0, length);
    Bytes.putWord(bytes, length, 0);
    used = 0;
    unknownEscapes = false;
    int at = skipSpace(0);
    valid = (bytes[at] == '{' || bytes[at] == '[') && value(at, 0, 0, 0) >= 0;
  }

  boolean isValid() {
    return valid;
  }

  /** Valid, with no escape that JSON lacks and nothing but white space after the value. */
  public boolean isStandard() {
    return valid && !unknownEscapes && skipSpace(tape[END]) == length;
  }

  /** The first member or element of an object or array, or {@link #NONE}. */
  public int first(int container) {
    return within(container, container + FIELDS);
  }

  /** The one after {@code value}, or {@link #NONE}. */
  public int next(int container, int value) {
    return within(container, tape[value + AFTER]);
  }

  private int within(int container, int value) {
    return value < tape[container + AFTER] ? value : NONE;
  }

  /** A member's key, which has no escapes. */
  public Text key(int member, Text document) {
    int start = tape[member + KEY_START];
    return document.slice(start, start + tape[member + KEY_LENGTH]);
  }

  /** A value as it is written, with its quotes or brackets. */
  public Text source(int value, Text document) {
    return document.slice(tape[value + START], tape[value + END]);
  }

  /** True of a string without escapes, a whole number other than -0, and a boolean. */
  public boolean isVerbatim(int value) {
    return tape[value + VERBATIM] != 0;
  }

  public boolean isObject(int value) {
    return bytes[tape[value + START]] == '{';
  }

  public boolean isArray(int value) {
    return bytes[tape[value + START]] == '[';
  }

  /** Of members with the same key, the last counts. */
  int member(int object, Text key) {
    int found = NONE;
    for (int at = object + FIELDS, end = tape[object + AFTER]; at < end; at = tape[at + AFTER]) {
      if (Bytes.equal(
          bytes,
          tape[at + KEY_START],
          tape[at + KEY_LENGTH],
          key.bytes(),
          key.start(),
          key.length())) {
        found = at;
      }
    }
    return found;
  }

  int element(int array, int index) {
    int end = tape[array + AFTER];
    int at = array + FIELDS;
    for (int i = 0; i < index && at < end; i++) {
      at = tape[at + AFTER];
    }
    return at < end ? at : NONE;
  }

  /** As {@link Json#print} prints it, where possible as a part of the document itself. */
  @Nullable Text print(int value, Text document) {
    if (value == NONE) {
      return null;
    } else if (tape[value + VERBATIM] == 0) {
      return Json.print(tree(value));
    }
    int quotes = bytes[tape[value + START]] == '"' ? 1 : 0;
    return document.slice(tape[value + START] + quotes, tape[value + END] - quotes);
  }

  @Nullable Object tree(int value) {
    int start = tape[value + START];
    return Json.parse(new Text(bytes, start, tape[value + END] - start), any -> true, false);
  }

  /** Like all the methods that scan, it returns where the thing ends, or -1. */
  private int value(int start, int keyStart, int keyLength, int depth) {
    int value = used;
    used += FIELDS;
    if (used > tape.length) {
      tape = Arrays.copyOf(tape, 2 * tape.length);
    }
    byte first = bytes[start];
    verbatim = true;
    int end;
    if (first == '"') {
      end = string(start);
    } else if (first == '{' || first == '[') {
      end = depth == MOST_DEPTH ? -1 : container(start, depth + 1);
      verbatim = false;
    } else {
      end = first <= '9' ? number(start) : word(start);
    }
    tape[value + START] = start;
    tape[value + END] = end;
    tape[value + KEY_START] = keyStart;
    tape[value + KEY_LENGTH] = keyLength;
    tape[value + AFTER] = used;
    tape[value + VERBATIM] = verbatim ? 1 : 0;
    return end;
  }

  private int container(int start, int depth) {
    boolean object = bytes[start] == '{';
    int close = object ? '}' : ']';
    int at = skipSpace(start + 1);
    if (bytes[at] == close) {
      return at + 1;
    }
    while (true) {
      int keyStart = at + 1;
      int keyLength = 0;
      if (object) {
        verbatim = true;
        int end = bytes[at] == '"' ? string(at) : -1;
        if (end < 0 || !verbatim || bytes[skipSpace(end)] != ':') {
          return -1;
        }
        keyLength = end - 1 - keyStart;
        at = skipSpace(skipSpace(end) + 1);
      }
      at = value(at, keyStart, keyLength, depth);
      if (at < 0) {
        return -1;
      }
      at = skipSpace(at);
      if (bytes[at] != ',') {
        return bytes[at] == close ? at + 1 : -1;
      }
      at = skipSpace(at + 1);
    }
  }

  private int string(int quote) {
    int at = quote + 1;
    while (at >= 0) {
      // Quotes, backslashes, control characters and what is not ASCII; exact for the first hit.
      long word = Bytes.word(bytes, at);
      long hits =
          (((word ^ '"' * ONES) - ONES)
                  | ((word ^ '\\' * ONES) - ONES)
                  | (word - ' ' * ONES)
                  | word)
              & HIGH_BITS;
      if (hits == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(hits) >>> 3;
      if (bytes[at] == '"') {
        return at + 1;
      }
      at = bytes[at] == '\\' ? escape(at) : character(at);
    }
    return -1;
  }

  private int escape(int backslash) {
    verbatim = false;
    if (bytes[backslash + 1] != 'u') {
      unknownEscapes |= "\"\\/bfnrt".indexOf(bytes[backslash + 1]) < 0;
      return bytes[backslash + 1] < ' ' ? -1 : backslash + 2;
    }
    for (int at = backslash + 2; at < backslash + 6; at++) {
      if (!HexFormat.isHexDigit(bytes[at])) {
        return -1;
      }
    }
    return backslash + 6;
  }

  /** A character of several bytes, in its shortest form and no surrogate. */
  private int character(int start) {
    int first = bytes[start] & 0xff;
    int second = bytes[start + 1] & 0xff;
    int end = start + (first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4);
    int least = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    int most = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    if (first < 0xc2 || first > 0xf4 || second < least || second > most) {
      return -1;
    }
    for (int at = start + 2; at < end; at++) {
      if (!Characters.isContinuation(bytes[at])) {
        return -1;
      }
    }
    return end;
  }

  private int number(int start) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int end = bytes[first] == '0' ? first + 1 : digits(first);
    int whole = end;
    if (end >= 0 && bytes[end] == '.') {
      end = digits(end + 1);
    }
    if (end >= 0 && (bytes[end] | 0x20) == 'e') {
      end = digits(bytes[end + 1] == '+' || bytes[end + 1] == '-' ? end + 2 : end + 1);
    }
    verbatim = end == whole && (first == start || bytes[first] != '0');
    return end - start > MOST_DIGITS ? -1 : end;
  }

  private int digits(int start) {
    int at = start;
    while (NumberText.isDigit(bytes[at])) {
      at++;
    }
    return at == start ? -1 : at;
  }

  private int word(int start) {
    int word = Bytes.halfWord(bytes, start);
    verbatim = word != NULL;
    if (word == TRUE || word == NULL) {
      return start + 4;
    }
    return bytes[start] == 'f' && Bytes.halfWord(bytes, start + 1) == ALSE ? start + 5 : -1;
  }

  private int skipSpace(int from) {
    int at = from;
    for (byte next;
        (next = bytes[at]) <= ' '
            && (next == ' ' || next == '\n' || next == '\t' || next == '\r'); ) {
      at++;
    }
    return at;
  }
}
