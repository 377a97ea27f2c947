package dev.skep.exec.value;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A range of bytes: the boxed form of string, char, varchar and binary.
 *
 * <p>A function's argument may point into a buffer that is reused for the next batch. Returning it
 * or a part of it is fine; keeping it beyond the call needs {@link #copy}.
 */
public record Text(byte[] bytes, int start, int length) implements Comparable<Text>, Serializable {
  public static final Text EMPTY = of(Bytes.NONE);

  public static Text of(String string) {
    return of(string.getBytes(StandardCharsets.UTF_8));
  }

  public static Text of(byte[] bytes) {
    return new Text(bytes, 0, bytes.length);
  }

  public int end() {
    return start + length;
  }

  public byte byteAt(int index) {
    return bytes[start + index];
  }

  /** The bytes from {@code from} up to {@code to}, sharing this text's array. */
  public Text slice(int from, int to) {
    return new Text(bytes, start + from, to - from);
  }

  public boolean startsWith(Text prefix) {
    return length >= prefix.length
        && Bytes.equal(bytes, start, prefix.length, prefix.bytes, prefix.start, prefix.length);
  }

  /** The index of the first such byte from {@code from} up to {@code to}, or else {@code to}. */
  public int indexOf(byte sought, int from, int to) {
    return Bytes.indexOf(bytes, start + from, start + to, sought) - start;
  }

  public byte[] toByteArray() {
    return Arrays.copyOfRange(bytes, start, end());
  }

  public Text copy() {
    return of(toByteArray());
  }

  @Override
  public int compareTo(Text other) {
    return Bytes.compare(bytes, start, length, other.bytes, other.start, other.length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Text text
        && Bytes.equal(bytes, start, length, text.bytes, text.start, text.length);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(Bytes.hash(bytes, start, length));
  }

  @Override
  public String toString() {
    return new String(bytes, start, length, StandardCharsets.UTF_8);
  }
}
