package dev.skep.exec.function.text;

import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compiles those regular expressions for {@link AsciiMatcher} that repeat only single characters:
 * text, classes, groups, optional groups, alternatives, anchors and a leading {@code (?i)}. The
 * expression must be valid. What a class holds is asked of {@link Pattern}, so that the two agree.
 */
final class RegexParser {
  private static final int LONGEST = 500;
  private static final String IGNORE_CASE = "(?i)";
  private static final Pattern CHARACTER =
      Pattern.compile(
          "\\[\\^?+(?:[^\\[\\]\\\\]|\\\\[^Qc])++]|\\\\[dDsSwWtnrf\\p{Punct} ]|\\\\p\\{\\w+}|[^\\\\^$|?*+()\\[{]");
  private static final Pattern QUANTIFIER =
      Pattern.compile("(?:[?*+]|\\{(\\d{1,4})(,(\\d{1,4})?)?})([?+]?)");

  private final String regex;
  private final int flags;
  private int at;
  private int groups;
  private boolean supported = true;

  private RegexParser(String regex) {
    this.regex = regex;
    flags = regex.startsWith(IGNORE_CASE) ? Pattern.CASE_INSENSITIVE : 0;
    at = flags == 0 ? 0 : IGNORE_CASE.length();
  }

  static Optional<AsciiMatcher> compile(String regex) {
    if (regex.length() > LONGEST || !Characters.isAscii(Text.of(regex))) {
      return Optional.empty();
    }
    RegexParser parser = new RegexParser(regex);
    UnaryOperator<RegexNode> whole = parser.alternatives();
    return parser.supported && parser.at == regex.length()
        ? Optional.of(new AsciiMatcher(whole.apply(RegexNode.accept()), parser.groups))
        : Optional.empty();
  }

  /** Each part is a function from what follows it to its own first node. */
  private UnaryOperator<RegexNode> alternatives() {
    List<UnaryOperator<RegexNode>> choices = new ArrayList<>();
    do {
      choices.add(sequence());
    } while (skip("|"));
    return choices.size() == 1
        ? choices.get(0)
        : next -> RegexNode.choice(choices.stream().map(choice -> choice.apply(next)).toList());
  }

  private UnaryOperator<RegexNode> sequence() {
    List<UnaryOperator<RegexNode>> parts = new ArrayList<>();
    while (supported && at < regex.length() && "|)".indexOf(regex.charAt(at)) < 0) {
      parts.add(part());
    }
    return next -> {
      RegexNode first = next;
      for (int i = parts.size() - 1; i >= 0; i--) {
        first = parts.get(i).apply(first);
      }
      return first;
    };
  }

  private UnaryOperator<RegexNode> part() {
    if (skip("^")) {
      return RegexNode::begin;
    } else if (skip("$")) {
      return RegexNode::end;
    } else if (skip("(")) {
      return group();
    }
    MatchResult character = take(CHARACTER);
    if (character == null) {
      supported = false;
      return UnaryOperator.identity();
    }
    boolean[] members = members(character.group());
    MatchResult count = take(QUANTIFIER);
    if (count == null) {
      return next -> RegexNode.one(members, next);
    }
    char sign = count.group().charAt(0);
    int least = sign == '{' ? Integer.parseInt(count.group(1)) : sign == '+' ? 1 : 0;
    int most =
        count.group(3) != null
            ? Integer.parseInt(count.group(3))
            : sign == '?' ? 1 : sign == '{' && count.group(2) == null ? least : Integer.MAX_VALUE;
    RegexNode.Kind kind =
        switch (count.group(4)) {
          case "?" -> RegexNode.Kind.LAZY;
          case "+" -> RegexNode.Kind.POSSESSIVE;
          default -> RegexNode.Kind.GREEDY;
        };
    return next -> RegexNode.repeat(kind, members, least, most, next);
  }

  private UnaryOperator<RegexNode> group() {
    int number = skip("?:") ? 0 : ++groups;
    UnaryOperator<RegexNode> inside = alternatives();
    supported &= skip(")");
    UnaryOperator<RegexNode> group =
        number == 0
            ? inside
            : next ->
                RegexNode.mark(2 * number, inside.apply(RegexNode.mark(2 * number + 1, next)));
    return skip("?") ? next -> RegexNode.choice(List.of(group.apply(next), next)) : group;
  }

  private boolean[] members(String character) {
    Matcher matcher = Pattern.compile(character, flags).matcher("");
    boolean[] members = new boolean[RegexNode.ASCII];
    for (int unit = 0; unit < members.length; unit++) {
      members[unit] = matcher.reset(Character.toString(unit)).matches();
    }
    return members;
  }

  private @Nullable MatchResult take(Pattern token) {
    Matcher matcher = token.matcher(regex).region(at, regex.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private boolean skip(String token) {
    boolean found = regex.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }
}
