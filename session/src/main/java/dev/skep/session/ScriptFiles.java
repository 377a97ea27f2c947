package dev.skep.session;

import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.session.script.ScriptFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds scripts by their local paths or Hadoop URIs. */
public final class ScriptFiles {
  private ScriptFiles() {}

  /** Reads a script whole. */
  public static ScriptFile load(String path, Settings settings) {
    Permissions.of(settings).require(Permission.SOURCE, "run a script with SOURCE");
    String location = Resources.locate(path, settings);
    try {
      // A local script may be a pipe, such as /dev/stdin, which a volume cannot read.
      byte[] bytes =
          Locations.isLocal(location)
              ? Files.readAllBytes(Locations.toLocalPath(location))
              : Volume.of(location, settings).readAll(location);
      return new ScriptFile(path, bytes);
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
  }

  /** A script's full location, unless it is missing or only passes through, as a pipe's does. */
  public static Optional<String> placeOf(String path, Settings settings) {
    String location = Resources.locate(path, settings);
    if (!Locations.isLocal(location)) {
      return Optional.of(location);
    }
    Path file = Locations.toLocalPath(location).normalize();
    boolean passing = Stream.of("/dev/stdin", "/dev/fd", "/proc").anyMatch(file::startsWith);
    return Optional.of(file.toString()).filter(unused -> !passing && Files.isRegularFile(file));
  }
}
