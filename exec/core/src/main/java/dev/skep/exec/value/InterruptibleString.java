package dev.skep.exec.value;

import dev.skep.exec.error.Interruption;

/**
 * The input of a user's regular expression. Matching can take for ever and never looks at its
 * thread, but it must keep asking for characters.
 */
public final class InterruptibleString implements CharSequence {
  private static final int CHECK_MASK = (1 << 16) - 1;

  private final String text;
  private int reads;

  public InterruptibleString(Text text) {
    this.text = text.toString();
  }

  @Override
  public char charAt(int index) {
    if ((++reads & CHECK_MASK) == 0) {
      Interruption.check();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public String subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
