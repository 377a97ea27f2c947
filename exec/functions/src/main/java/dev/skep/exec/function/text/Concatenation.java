package dev.skep.exec.function.text;

import static dev.skep.exec.type.PrimitiveType.BINARY;
import static dev.skep.exec.type.PrimitiveType.STRING;

import dev.skep.exec.function.Argument;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TextBuffer;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that build a string from others. */
public final class Concatenation {
  private static final Text SPACE = Text.of(" ");

  private Concatenation() {}

  @Scalar(
      name = "concat",
      doc = "Joins strings or binaries; NULL if one is NULL. Also written a || b.",
      example = "concat('a', 1, 'b') = a1b",
      canFail = false)
  @Typed("concatType")
  public static @Nullable Text concat(TextBuffer out, @Nullable Text... parts) {
    out.clear();
    for (Text part : parts) {
      if (part == null) {
        return null;
      }
      out.append(part);
    }
    return out.text();
  }

  @Typed("concatType")
  public static Text concat(TextBuffer out, Text a, Text b) {
    return out.clear().append(a).append(b).text();
  }

  @Typed("concatType")
  public static Text concat(TextBuffer out, Text a, Text b, Text c) {
    return out.clear().append(a).append(b).append(c).text();
  }

  @Scalar(
      name = "concat_ws",
      doc =
          "Joins strings and arrays of strings with a between them. A NULL argument is skipped, and a NULL element reads null.",
      example = "concat_ws('.', 'www', array('apache', 'org')) = www.apache.org",
      canFail = false)
  @Typed("separatedType")
  public static Text concatSeparated(TextBuffer out, Text separator, @Nullable Object... parts) {
    out.clear();
    for (Object part : parts) {
      if (part instanceof Text text) {
        out.append(separator).append(text);
      } else if (part instanceof List<?> elements) {
        if (elements.isEmpty()) {
          out.append(separator);
        }
        for (Object element : elements) {
          out.append(separator).append(element == null ? Text.of("null") : (Text) element);
        }
      }
    }
    Text joined = out.text();
    return joined.slice(Math.min(separator.length(), joined.length()), joined.length());
  }

  @Scalar(name = "repeat", doc = "a, b times over.", example = "repeat('ab', 2) = abab")
  public static Text repeat(TextBuffer out, Text a, int times) {
    byte[] bytes = out.resize((long) a.length() * Math.max(0, times));
    Text repeated = out.text();
    for (int at = 0; at < repeated.length(); at += a.length()) {
      System.arraycopy(a.bytes(), a.start(), bytes, at, a.length());
    }
    return repeated;
  }

  @Scalar(
      name = "space",
      doc = "A string of a spaces.",
      example = "concat('a', space(1), 'b') = a b")
  public static Text space(TextBuffer out, int count) {
    return repeat(out, SPACE, count);
  }

  @Scalar(
      name = "lpad",
      doc = "Pads a on the left with c, or cuts it, to b characters.",
      example = "lpad('7', 3, '0') = 007")
  public static @Nullable Text padLeft(TextBuffer out, Text a, int length, Text padding) {
    return pad(out.clear(), length - (long) Characters.count(a), padding)
        ? out.append(Characters.first(a, length)).text()
        : null;
  }

  @Scalar(
      name = "rpad",
      doc = "Pads a on the right with c, or cuts it, to b characters.",
      example = "rpad('a', 4, 'xy') = axyx")
  public static @Nullable Text padRight(TextBuffer out, Text a, int length, Text padding) {
    return pad(
            out.clear().append(Characters.first(a, length)),
            length - (long) Characters.count(a),
            padding)
        ? out.text()
        : null;
  }

  @Scalar(
      name = "elt",
      doc = "The a-th of the further arguments.",
      example = "elt(2, 'a', 'b') = b",
      canFail = false)
  @Typed("positionAsInt")
  public static @Nullable Text element(Number number, @Nullable Text... choices) {
    int position = number.intValue();
    return position < 1 || position > choices.length ? null : choices[position - 1];
  }

  @Scalar(
      name = "quote",
      doc = "Writes a as a string literal.",
      example = "quote(\"DON'T\") = 'DON\\'T'",
      canFail = false)
  public static String quote(String a) {
    return "'" + a.replace("'", "\\'") + "'";
  }

  /** False if there is nothing to pad with. */
  private static boolean pad(TextBuffer out, long characters, Text padding) {
    int each = Characters.count(padding);
    for (long left = characters; left > 0 && each > 0; left -= each) {
      out.append(Characters.first(padding, (int) left));
    }
    return each > 0;
  }

  /** Binaries give a binary, chars a char, and varchars a varchar, while their lengths fit. */
  static Signature concatType(Signature call) {
    List<DataType> given =
        call.expect(1, Integer.MAX_VALUE).arguments().stream().map(Argument::type).toList();
    if (given.stream().allMatch(BINARY::equals)) {
      return call.takesAll(BINARY).returns(BINARY);
    }
    long length = 0;
    for (DataType type : given) {
      length +=
          type instanceof CharType fixed
              ? fixed.length()
              : type instanceof VarcharType varchar ? varchar.length() : Integer.MAX_VALUE;
    }
    if (given.stream().allMatch(CharType.class::isInstance)) {
      return length <= CharType.MAX_LENGTH ? call.returns(new CharType((int) length)) : call;
    }
    return length <= VarcharType.MAX_LENGTH ? call.returns(new VarcharType((int) length)) : call;
  }

  static Signature separatedType(Signature call) {
    Signature typed = call.expect(2, Integer.MAX_VALUE);
    for (int i = 1; i < call.count(); i++) {
      typed = typed.takes(i, call.type(i).isNested() ? new ArrayType(STRING) : STRING);
    }
    return typed;
  }

  static Signature positionAsInt(Signature call) {
    return call.takes(0, PrimitiveType.INT);
  }
}
