package dev.skep.session;

import dev.skep.exec.error.Suggestions;
import dev.skep.exec.error.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hive's settings, most of which Skep has no use for, and which scripts still set and print. */
public final class HiveDefaults {
  /** Keys have long parts in common, so only a few edits make a slip. */
  private static final int MOST_EDITS = 2;

  /** Searched as it is, since making a map of it would slow every script that has a SET. */
  private static final class Lines {
    static final String TEXT = read();
  }

  private HiveDefaults() {}

  /** Warns of a hive.* key that nobody reads, if it is much like one that Hive or Skep does. */
  public static Optional<Warning> hint(String key) {
    if (!key.regionMatches(true, 0, "hive.", 0, "hive.".length())
        || KnownSettings.find(key).isPresent()
        || Lines.TEXT.contains("\n" + key + "=")
        || Lines.TEXT.contains("\n" + key + "\n")) {
      return Optional.empty();
    }
    List<String> keys =
        Stream.concat(
                KnownSettings.all().stream().map(known -> known.key()),
                Lines.TEXT.lines().map(line -> line.split("=", 2)[0]))
            .filter(each -> each.startsWith("hive."))
            .toList();
    return Suggestions.closest(key, keys, MOST_EDITS)
        .or(() -> keys.stream().filter(each -> lacksOnePartOf(key, each)).findFirst())
        .map(
            meant ->
                new Warning(
                    "Hive 4 has no such setting", 1, key + "; did you mean '" + meant + "'?"));
  }

  static Optional<String> of(String key) {
    int start = key.contains("=") ? -1 : Lines.TEXT.indexOf("\n" + key + "=");
    return start < 0
        ? Optional.empty()
        : Optional.of(
            Lines.TEXT.substring(start + key.length() + 2, Lines.TEXT.indexOf('\n', start + 1)));
  }

  /** As hive.dynamic.partition.mode lacks the "exec." of Hive's key. */
  private static boolean lacksOnePartOf(String key, String whole) {
    int dot = whole.indexOf('.');
    for (int next; (next = whole.indexOf('.', dot + 1)) >= 0; dot = next) {
      if (key.length() == whole.length() - (next - dot)
          && key.equals(whole.substring(0, dot) + whole.substring(next))) {
        return true;
      }
    }
    return false;
  }

  private static String read() {
    try (InputStream lines = HiveDefaults.class.getResourceAsStream("hive-defaults.txt")) {
      return new String(lines.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
