package dev.skep.hive.metastore;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names this process in a lock that belongs to no transaction, so that a later one on the same
 * machine can tell that it was killed. Where the system does not say which machine this is, no
 * holder is ever taken for dead.
 */
final class LockHolder {
  private static final String PREFIX = "Skep-" + processSpace() + "-";

  private LockHolder() {}

  static String name(long process) {
    return PREFIX + process;
  }

  static boolean isDead(@Nullable String name) {
    return name != null
        && name.matches(Pattern.quote(PREFIX) + "\\d{1,18}")
        && ProcessHandle.of(Long.parseLong(name.substring(PREFIX.length()))).isEmpty();
  }

  /** The same for processes that see each other's ids: one user's, in one container and boot. */
  private static UUID processSpace() {
    try {
      String space =
          Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
              + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
              + System.getProperty("user.name");
      return UUID.nameUUIDFromBytes(space.getBytes(StandardCharsets.UTF_8));
    } catch (IOException notLinux) {
      return UUID.randomUUID();
    }
  }
}
