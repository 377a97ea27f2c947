package dev.skep.exec.function.declare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.memory.Heap;
import dev.skep.exec.value.Text;
import java.util.Arrays;

/** The bytes of a function's result, reused from call to call. */
public final class TextBuffer implements FunctionState {
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  private final String function;
  private byte[] bytes = new byte[64];
  private int length;

  public TextBuffer(CallSite site) {
    function = site.function().name();
  }

  /** Starts a new result. */
  public TextBuffer clear() {
    length = 0;
    return this;
  }

  /** Starts a new result of this length, whose bytes the caller sets in the array returned. */
  public byte[] resize(long newLength) {
    clear().reserve(newLength);
    length = (int) newLength;
    return bytes;
  }

  public TextBuffer append(Text text) {
    return append(text, 0, text.length());
  }

  public TextBuffer append(Text text, int from, int to) {
    reserve(to - from);
    System.arraycopy(text.bytes(), text.start() + from, bytes, length, to - from);
    length += to - from;
    return this;
  }

  public TextBuffer append(byte unit) {
    reserve(1);
    bytes[length++] = unit;
    return this;
  }

  public Text text() {
    return new Text(bytes, 0, length);
  }

  private void reserve(long more) {
    if (length + more > bytes.length) {
      if (length + more > MAX_LENGTH) {
        throw ErrorCode.INVALID_VALUE.raise("the result of " + function + " is longer than 2 GB");
      }
      Heap.checkPiece(length + more, "the result of " + function);
      bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_LENGTH, length + more + bytes.length));
    }
  }
}
