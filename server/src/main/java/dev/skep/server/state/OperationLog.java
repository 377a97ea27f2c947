package dev.skep.server.state;

import java.util.ArrayList;
import java.util.List;

/** The newest lines of an operation's log, and how far the client has read. */
public final class OperationLog {
  private static final int MOST_CHARACTERS = 64 << 10;
  private static final int LONGEST_LINE = 4 << 10;

  private final List<String> lines = new ArrayList<>();
  private int characters;
  private int read;
  private boolean muted;

  synchronized void mute() {
    muted = true;
  }

  synchronized void add(String level, String message) {
    if (muted) {
      return;
    }
    String text =
        message.length() > LONGEST_LINE ? message.substring(0, LONGEST_LINE) + "..." : message;
    String line = "%-5s : %s".formatted(level, text);
    lines.add(line);
    characters += line.length();
    while (characters > MOST_CHARACTERS) {
      characters -= lines.remove(0).length();
      read = Math.max(0, read - 1);
    }
  }

  public synchronized List<String> next(boolean fromStart, int most) {
    int from = fromStart ? 0 : read;
    read = from + Math.min(most, lines.size() - from);
    return List.copyOf(lines.subList(from, read));
  }

  synchronized long sizeInBytes() {
    return 2L * characters;
  }
}
