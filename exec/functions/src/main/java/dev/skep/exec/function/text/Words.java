package dev.skep.exec.function.text;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.value.Text;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of words in natural language. */
public final class Words {
  /**
   * The Soundex digit of each letter; a dash is a letter that does not even part its neighbours.
   */
  private static final String SOUNDS = "0123012-02245501262301-202";

  private Words() {}

  @Scalar(
      name = "levenshtein",
      doc = "The fewest insertions, deletions and replacements that turn a into b.",
      example = "levenshtein('kitten', 'sitting') = 3",
      canFail = false,
      cost = Cost.HIGH)
  public static int distance(String a, String b) {
    int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 0; j < b.length(); j++) {
        int replace = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        diagonal = costs[j + 1];
        costs[j + 1] = Math.min(replace, Math.min(diagonal, costs[j]) + 1);
      }
    }
    return costs[b.length()];
  }

  @Scalar(
      name = "soundex",
      doc = "The Soundex code; NULL if a letter is not English.",
      example = "soundex('Miller') = M460",
      canFail = false)
  public static @Nullable String soundex(String word) {
    StringBuilder code = new StringBuilder();
    char previous = '0';
    for (int letter : word.toUpperCase(Locale.ROOT).chars().filter(Character::isLetter).toArray()) {
      if (code.length() == 4) {
        break;
      } else if (letter > 'Z') {
        return null;
      }
      char sound = SOUNDS.charAt(letter - 'A');
      if (code.isEmpty()) {
        code.append((char) letter);
      } else if (sound > '0' && sound != previous) {
        code.append(sound);
      }
      previous = sound == '-' ? previous : sound;
    }
    return code.isEmpty() ? "" : code + "0".repeat(4 - code.length());
  }

  @Scalar(
      name = "sentences",
      doc = "The words of each sentence, by the rules of language b and country c.",
      example = "sentences('Hi there! Bye.') = [[\"Hi\",\"there\"],[\"Bye\"]]",
      cost = Cost.HIGH)
  public static List<List<Text>> sentences(
      String text, @Nullable String language, @Nullable String country) {
    Locale locale =
        language == null
            ? Locale.US
            : new Locale(language, Objects.requireNonNullElse(country, ""));
    BreakIterator words = BreakIterator.getWordInstance(locale);
    return pieces(BreakIterator.getSentenceInstance(locale), text).stream()
        .map(
            sentence ->
                pieces(words, sentence).stream()
                    .filter(word -> Character.isLetterOrDigit(word.charAt(0)))
                    .map(Text::of)
                    .toList())
        .toList();
  }

  public static List<List<Text>> sentences(String text, @Nullable String language) {
    return sentences(text, language, null);
  }

  public static List<List<Text>> sentences(String text) {
    return sentences(text, null, null);
  }

  private static List<String> pieces(BreakIterator breaks, String text) {
    List<String> pieces = new ArrayList<>();
    breaks.setText(text);
    for (int from = 0; breaks.next() != BreakIterator.DONE; from = breaks.current()) {
      pieces.add(text.substring(from, breaks.current()));
    }
    return pieces;
  }
}
