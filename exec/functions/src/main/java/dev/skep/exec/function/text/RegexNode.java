package dev.skep.exec.function.text;

import dev.skep.exec.value.Bytes;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One step of a regular expression, with all that follows it. No path leads back to a node. */
final class RegexNode {
  static final int ASCII = 128;

  enum Kind {
    LITERAL,
    GREEDY,
    LAZY,
    POSSESSIVE,
    CHOICE,
    /** Notes where a group starts or ends. */
    MARK,
    BEGIN,
    END,
    ACCEPT
  }

  final Kind kind;
  final RegexNode next;

  /** The bytes with which a match from here can start; null if it may be empty. */
  boolean @Nullable [] firsts;

  byte[] literal = Bytes.NONE;
  boolean[] members = {};
  int least;
  int most;
  int slot;
  RegexNode[] choices = {};

  private RegexNode(Kind kind, @Nullable RegexNode next) {
    this.kind = kind;
    this.next = next == null ? this : next;
  }

  static RegexNode accept() {
    return new RegexNode(Kind.ACCEPT, null);
  }

  static RegexNode begin(RegexNode next) {
    return emptyStep(Kind.BEGIN, next);
  }

  static RegexNode end(RegexNode next) {
    return emptyStep(Kind.END, next);
  }

  static RegexNode mark(int slot, RegexNode next) {
    RegexNode node = emptyStep(Kind.MARK, next);
    node.slot = slot;
    return node;
  }

  /** One character. If only one will do, it joins the literal that follows. */
  static RegexNode one(boolean[] members, RegexNode next) {
    int[] units = IntStream.range(0, ASCII).filter(unit -> members[unit]).toArray();
    if (units.length != 1) {
      return repeat(Kind.POSSESSIVE, members, 1, 1, next);
    }
    RegexNode node = new RegexNode(Kind.LITERAL, next.kind == Kind.LITERAL ? next.next : next);
    node.literal = new byte[1 + next.literal.length];
    node.literal[0] = (byte) units[0];
    System.arraycopy(next.literal, 0, node.literal, 1, next.literal.length);
    node.firsts = members;
    return node;
  }

  static RegexNode repeat(Kind kind, boolean[] members, int least, int most, RegexNode next) {
    boolean[] following = next.firsts;
    // Giving characters back is of no use if what follows cannot start with one of them.
    boolean oneWay =
        least == most
            || (following != null
                && IntStream.range(0, ASCII).noneMatch(unit -> members[unit] && following[unit]));
    RegexNode node = new RegexNode(oneWay ? Kind.POSSESSIVE : kind, next);
    node.members = members;
    node.least = least;
    node.most = most;
    node.firsts = least > 0 ? members : union(members, following);
    return node;
  }

  static RegexNode choice(List<RegexNode> choices) {
    RegexNode node = new RegexNode(Kind.CHOICE, null);
    node.choices = choices.toArray(RegexNode[]::new);
    node.firsts = new boolean[ASCII];
    choices.forEach(choice -> node.firsts = union(node.firsts, choice.firsts));
    return node;
  }

  private static RegexNode emptyStep(Kind kind, RegexNode next) {
    RegexNode node = new RegexNode(kind, next);
    node.firsts = next.firsts;
    return node;
  }

  private static boolean @Nullable [] union(
      boolean @Nullable [] some, boolean @Nullable [] others) {
    if (some == null || others == null) {
      return null;
    }
    boolean[] both = new boolean[ASCII];
    for (int unit = 0; unit < ASCII; unit++) {
      both[unit] = some[unit] || others[unit];
    }
    return both;
  }
}
