package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.FileErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Small text files that decide who may log in. */
final class PrivateFiles {
  private static final long MAX_BYTES = 16 << 20;

  private PrivateFiles() {}

  static FileAttribute<Set<PosixFilePermission>> mode(String mode) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
  }

  /**
   * @param forbidden the permissions that the file must not have, as {@code ls} shows them
   */
  static List<String> readLines(Path file, String forbidden) {
    try {
      Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
      if (!Collections.disjoint(permissions, PosixFilePermissions.fromString(forbidden))) {
        throw ErrorCode.UNREADABLE_FILE.raise(
            file,
            "it is open to other users (%s); run chmod 600 on it"
                .formatted(PosixFilePermissions.toString(permissions)));
      } else if (Files.size(file) > MAX_BYTES) {
        throw ErrorCode.LIMIT_EXCEEDED.raise("the size of " + file, MAX_BYTES + " bytes");
      }
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      return text.replaceFirst("^\uFEFF", "").lines().toList();
    } catch (IOException e) {
      throw FileErrors.unreadable(file.toString(), e);
    }
  }

  /** A new file beside the given one, private from its first moment, for the caller to rename. */
  static Path draft(Path file, List<String> lines) throws IOException {
    Path draft = Files.createTempFile(createFolder(file), ".draft-", "", mode("rw-------"));
    return Files.write(draft, lines, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
  }

  static Path createFolder(Path file) throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, mode("rwx------"));
  }
}
