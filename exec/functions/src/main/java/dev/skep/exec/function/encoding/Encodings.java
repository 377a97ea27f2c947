package dev.skep.exec.function.encoding;

import static dev.skep.exec.type.PrimitiveType.BINARY;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Sql;
import dev.skep.exec.value.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Base 64 and character sets. */
public final class Encodings {
  private Encodings() {}

  @Scalar(
      name = "base64",
      doc = "Bytes in base 64.",
      example = "base64(CAST('Hi' AS binary)) = SGk=",
      canFail = false)
  public static Text base64(@Sql(BINARY) Text a) {
    return Text.of(Base64.getEncoder().encode(a.toByteArray()));
  }

  @Scalar(
      name = "unbase64",
      doc = "The bytes that base 64 text stands for.",
      example = "unbase64('SGk=') = Hi")
  @Sql(BINARY)
  public static Text unbase64(String text) {
    String digits =
        text.replaceFirst("(?s)=.*", "")
            .replace('-', '+')
            .replace('_', '/')
            .replaceAll("[^A-Za-z0-9+/]", "");
    // One digit alone at the end holds no whole byte.
    return Text.of(
        Base64.getDecoder()
            .decode(digits.length() % 4 == 1 ? digits.substring(0, digits.length() - 1) : digits));
  }

  @Scalar(
      name = "encode",
      doc = "The bytes of a in character set b.",
      example = "hex(encode('é', 'ISO-8859-1')) = E9")
  @Sql(BINARY)
  public static Text encode(String text, String charset) {
    try {
      ByteBuffer bytes = charset(charset).newEncoder().encode(CharBuffer.wrap(text));
      byte[] encoded = new byte[bytes.remaining()];
      bytes.get(encoded);
      return Text.of(encoded);
    } catch (CharacterCodingException | UnsupportedOperationException e) {
      throw ErrorCode.INVALID_VALUE
          .raise("'" + text + "' cannot be written in " + charset)
          .causedBy(e);
    }
  }

  @Scalar(
      name = "decode",
      doc = "Reads the bytes a in character set b.",
      example = "decode(unhex('E9'), 'ISO-8859-1') = é")
  public static String decode(@Sql(BINARY) Text bytes, String charset) {
    try {
      return charset(charset).newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())).toString();
    } catch (CharacterCodingException e) {
      throw ErrorCode.INVALID_VALUE
          .raise("the bytes " + Radixes.hex(bytes) + " are not " + charset)
          .causedBy(e);
    }
  }

  @Scalar(
      name = "deserialize",
      doc = "Reads a metastore event's message in format b: json-0.2, or gzip in base 64.",
      example = "deserialize('H4sIAAAAAAAA//PIBAAODhdNAgAAAA==', 'gzip') = Hi")
  public static Text deserialize(Text message, @Nullable String format) {
    if (format == null || format.isEmpty() || format.equalsIgnoreCase("json-0.2")) {
      return message;
    } else if (!format.toLowerCase(Locale.ROOT).startsWith("gzip")) {
      throw ErrorCode.INVALID_VALUE.raise("unknown message format '" + format + "'");
    }
    try (InputStream plain =
        new GZIPInputStream(new ByteArrayInputStream(unbase64(message.toString()).toByteArray()))) {
      return Text.of(plain.readAllBytes());
    } catch (IOException e) {
      throw ErrorCode.INVALID_VALUE.raise("the message is not gzip in base 64").causedBy(e);
    }
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw ErrorCode.INVALID_VALUE.raise("unknown character set '" + name + "'").causedBy(e);
    }
  }
}
