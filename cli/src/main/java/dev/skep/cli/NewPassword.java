package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.FileErrors;
import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads a password that is to be stored. No flag takes one, since every user can read flags. */
final class NewPassword {
  private static final int MAX_BYTES = 4096;

  private NewPassword() {}

  /** Twice from a terminal, unseen; or else the first line of standard input. */
  static String read(Streams streams) {
    Console console = streams.interactive() ? System.console() : null;
    return console != null ? typed(console) : piped(streams);
  }

  private static String typed(Console console) {
    char[] first = console.readPassword("New password: ");
    if (first == null || !Arrays.equals(first, console.readPassword("Again: "))) {
      throw ErrorCode.INVALID_VALUE.raise("the passwords differ");
    }
    return new String(first);
  }

  private static String piped(Streams streams) {
    try {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      for (int next = streams.in().read(); next >= 0 && next != '\n'; next = streams.in().read()) {
        if (line.size() == MAX_BYTES) {
          throw ErrorCode.LIMIT_EXCEEDED.raise("the password", MAX_BYTES + " bytes");
        }
        line.write(next);
      }
      return line.toString(StandardCharsets.UTF_8).replaceAll("^\uFEFF|\r$", "");
    } catch (IOException e) {
      throw FileErrors.unreadable("standard input", e);
    }
  }
}
