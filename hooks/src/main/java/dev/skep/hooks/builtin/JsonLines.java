package dev.skep.hooks.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.exec.storage.Locations;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of JSON objects, one a line, that several processes may append to. */
final class JsonLines {
  private JsonLines() {}

  static void append(String file, JsonNode record) throws IOException {
    Path path = Locations.toLocalPath(file).toAbsolutePath();
    if (path.getParent() != null && !Files.exists(path.getParent())) {
      Files.createDirectories(path.getParent());
    }
    // One write call for the whole line keeps it apart from the lines of others.
    try (OutputStream out = new FileOutputStream(path.toFile(), true)) {
      out.write((record + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }
}
