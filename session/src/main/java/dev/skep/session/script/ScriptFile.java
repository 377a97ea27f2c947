package dev.skep.session.script;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A script in memory, to be read any number of times. */
public final class ScriptFile {
  private final String origin;
  private final byte[] bytes;

  public ScriptFile(String origin, byte[] bytes) {
    this.origin = origin;
    this.bytes = bytes;
  }

  public static ScriptFile of(String origin, String text) {
    return new ScriptFile(origin, text.getBytes(StandardCharsets.UTF_8));
  }

  public String origin() {
    return origin;
  }

  /** One character for each byte, whatever the encoding. */
  public String contents() {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  public ScriptReader reader() {
    try {
      return ScriptReader.of(origin, new ByteArrayInputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
