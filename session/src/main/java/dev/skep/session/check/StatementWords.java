package dev.skep.session.check;

import dev.skep.exec.error.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A statement read only by its words, since one that has failed may have no tree.
 *
 * @param words in lower case, without backticks; a qualified name is one word
 * @param database that of the names without one
 */
record StatementWords(List<String> words, String database) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|/\\*.*?\\*/"
              + "|((?:`[^`]*+`|\\$\\{[^}]*+}|[\\p{L}\\p{N}_.]++)++)");

  private static final List<String> VERBS = List.of("create", "drop", "alter", "import", "use");
  private static final List<String> NOUNS =
      List.of("table", "view", "database", "schema", "function", "macro");

  /** CREATE OR REPLACE MATERIALIZED VIEW has its noun furthest in. */
  private static final int LAST_NOUN = 4;

  static StatementWords of(String text, String database) {
    return new StatementWords(
        TOKEN
            .matcher(text)
            .results()
            .filter(token -> token.group(1) != null)
            .map(token -> token.group().replace("`", "").toLowerCase(Locale.ROOT))
            .toList(),
        database);
  }

  /** The first word, as it was meant if it is misspelt. */
  String verb() {
    return words.isEmpty() ? "" : meant(words.get(0), VERBS).orElse(words.get(0));
  }

  /** What kind of object a DDL statement is about, or nothing. */
  String noun() {
    int at = nounIndex();
    return at < 0 ? "" : meant(words.get(at), NOUNS).orElseThrow();
  }

  /** The name of that object, as written. */
  Optional<String> subject() {
    int at = verb().equals("use") ? 0 : nounIndex();
    return at < 0
        ? Optional.empty()
        : words.stream()
            .skip(at + 1)
            .filter(word -> meant(word, List.of("exists")).isEmpty())
            .filter(word -> !word.equals("if") && !word.equals("not"))
            .findFirst();
  }

  /** The words that follow one of the given ones. */
  Stream<String> after(String... markers) {
    return Stream.iterate(1, i -> i < words.size(), i -> i + 1)
        .filter(i -> List.of(markers).contains(words.get(i - 1)))
        .map(words::get);
  }

  boolean has(String word) {
    return words.contains(word);
  }

  String qualified(String name) {
    return name.contains(".") ? name : database + "." + name;
  }

  /** Whether it may name the table, or a branch of it. */
  boolean mentions(String table) {
    return words.stream()
        .anyMatch(word -> qualified(word).equals(table) || word.startsWith(table + "."));
  }

  private int nounIndex() {
    for (int i = 1; i <= LAST_NOUN && i < words.size(); i++) {
      if (meant(words.get(i), NOUNS).isPresent()) {
        return i;
      }
    }
    return -1;
  }

  private static Optional<String> meant(String word, List<String> keywords) {
    return Suggestions.closest(word, keywords, 1);
  }
}
