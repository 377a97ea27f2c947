package dev.skep.exec.value;

import dev.skep.exec.error.Interruption;
import java.util.regex.Pattern;

/**
 * The input of a user's regular expression. Matching can take for ever and never looks at its
 * thread, but it must keep asking for characters.
 */
public final class InterruptibleString implements CharSequence {
  private static final int CHECK_MASK = (1 << 16) - 1;
  private static final double SAFE_STEPS = 1e10;
  private static final Pattern REPEATED_GROUP = Pattern.compile("\\)\\s*[*+{]");

  private final String text;
  private int reads;

  private InterruptibleString(String text) {
    this.text = text;
  }

  /** Counting costs a sixth of a match, so a text of up to {@link #safeLength} is left plain. */
  public static CharSequence of(Text text, int safeLength) {
    String decoded = text.toString();
    return decoded.length() <= safeLength ? decoded : new InterruptibleString(decoded);
  }

  /**
   * The length up to which a search ends within seconds. Its start and each repeat may try every
   * position, and each choice doubles that. A repeated group has no such bound.
   */
  public static int safeLength(String regex) {
    if (REPEATED_GROUP.matcher(regex).find()) {
      return 0;
    }
    long repeats = regex.chars().filter(c -> "*+{".indexOf(c) >= 0).count();
    long choices = regex.chars().filter(c -> "|?".indexOf(c) >= 0).count();
    return (int) Math.pow(SAFE_STEPS / Math.pow(2, (double) choices), 1.0 / (repeats + 1));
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
