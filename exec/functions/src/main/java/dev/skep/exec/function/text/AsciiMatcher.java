package dev.skep.exec.function.text;

import dev.skep.exec.error.Interruption;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import java.util.Arrays;

/**
 * Finds a regular expression in ASCII bytes. It tries the same ways in the same order as {@link
 * java.util.regex.Matcher}, so it finds the same match and groups, but needs no string.
 */
final class AsciiMatcher {
  private static final int STEPS_BETWEEN_CHECKS = 1 << 16;

  private final RegexNode first;

  /** The first node that is no mark. */
  private final RegexNode head;

  private final Text prefix;

  /** For each group its start and its end in the array, or -1. */
  private final int[] marks;

  private byte[] bytes = Bytes.NONE;
  private int start;
  private int end;
  private int steps;

  AsciiMatcher(RegexNode first, int groups) {
    this.first = first;
    RegexNode node = first;
    while (node.kind == RegexNode.Kind.MARK) {
      node = node.next;
    }
    head = node;
    prefix = Text.of(head.literal);
    marks = new int[2 * groups + 2];
  }

  boolean mayMatchEmpty() {
    return first.firsts == null;
  }

  /** Looks for the first match that starts at or after an index. */
  boolean find(Text text, int from) {
    bytes = text.bytes();
    start = text.start();
    end = text.end();
    Arrays.fill(marks, -1);
    int last = head.kind == RegexNode.Kind.BEGIN ? start : end;
    for (int at = start + from; at <= last; at++) {
      at = candidate(text, at);
      if (at < 0) {
        return false;
      } else if (matches(first, at)) {
        marks[0] = at;
        return true;
      } else if (head.most == Integer.MAX_VALUE) {
        // A later start in the same run could end only where this one could.
        at = run(head, at);
      }
    }
    return false;
  }

  /** Where a group starts in the text; negative if it took no part in the match. */
  int start(int group) {
    return marks[2 * group] - start;
  }

  int end(int group) {
    return marks[2 * group + 1] - start;
  }

  private int candidate(Text text, int from) {
    if (prefix.length() > 0) {
      int index = TextSearch.indexOf(text, prefix, from - start);
      return index < 0 ? -1 : start + index;
    }
    boolean[] firsts = first.firsts;
    if (firsts == null || head.kind == RegexNode.Kind.BEGIN) {
      return from;
    }
    int at = from;
    while (at < end && !firsts[bytes[at]]) {
      at++;
    }
    return at < end ? at : -1;
  }

  /** Leaves the marks as they were if it fails. */
  private boolean matches(RegexNode from, int position) {
    if (++steps % STEPS_BETWEEN_CHECKS == 0) {
      Interruption.check();
    }
    int at = position;
    for (RegexNode node = from; ; node = node.next) {
      switch (node.kind) {
        case LITERAL -> {
          int length = node.literal.length;
          if (length > end - at || !Bytes.equal(bytes, at, length, node.literal, 0, length)) {
            return false;
          }
          at += length;
        }
        case POSSESSIVE -> {
          int after = run(node, at);
          if (after - at < node.least) {
            return false;
          }
          at = after;
        }
        case GREEDY -> {
          for (int after = run(node, at); after - at >= node.least; after--) {
            if (follows(node.next, after)) {
              return true;
            }
          }
          return false;
        }
        case LAZY -> {
          return lazily(node, at);
        }
        case CHOICE -> {
          for (RegexNode choice : node.choices) {
            if (follows(choice, at)) {
              return true;
            }
          }
          return false;
        }
        case MARK -> {
          // No path passes a mark twice, so it can be set once the rest has matched.
          boolean matched = matches(node.next, at);
          if (matched) {
            marks[node.slot] = at;
          }
          return matched;
        }
        case BEGIN -> {
          if (at != start) {
            return false;
          }
        }
        case END -> {
          if (!isLastLineEnd(at)) {
            return false;
          }
        }
        case ACCEPT -> {
          marks[1] = at;
          return true;
        }
      }
    }
  }

  private boolean lazily(RegexNode node, int from) {
    for (int at = from; ; at++) {
      if (at - from >= node.least && follows(node.next, at)) {
        return true;
      } else if (at == end || at - from == node.most || !node.members[bytes[at]]) {
        return false;
      }
    }
  }

  private boolean follows(RegexNode node, int at) {
    boolean[] firsts = node.firsts;
    return (firsts == null || (at < end && firsts[bytes[at]])) && matches(node, at);
  }

  /** The end of the longest run that the node may take. */
  private int run(RegexNode node, int from) {
    int limit = end - from > node.most ? from + node.most : end;
    boolean[] members = node.members;
    int at = from;
    while (at < limit && members[bytes[at]]) {
      at++;
    }
    return at;
  }

  /** At the end, or before a line break that ends the text. */
  private boolean isLastLineEnd(int at) {
    return switch (end - at) {
      case 0 -> true;
      case 1 -> bytes[at] == '\r' || (bytes[at] == '\n' && (at == start || bytes[at - 1] != '\r'));
      case 2 -> bytes[at] == '\r' && bytes[at + 1] == '\n';
      default -> false;
    };
  }
}
