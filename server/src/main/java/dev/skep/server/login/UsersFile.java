package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.session.service.LoginSettings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A line {@code NAME:HASH} for each user. Empty lines, and those that begin with #, are skipped.
 */
public record UsersFile(Path path) {
  private static final String FORBIDDEN_MODE = "----w--w-";

  public static UsersFile of(Settings settings) {
    String path = settings.get(LoginSettings.USERS_FILE).strip();
    if (path.isEmpty()) {
      throw ErrorCode.INVALID_SETTING.raise(
          path, LoginSettings.USERS_FILE.key(), "it must name the file of users");
    }
    return new UsersFile(Path.of(path).toAbsolutePath());
  }

  /** Adds a user, or changes the password of one. A reader sees the old file or the new. */
  public void put(String user, String password) {
    if (password.isEmpty() || password.indexOf('\0') >= 0) {
      throw ErrorCode.UNWRITABLE_FILE.raise(path, "a password cannot be empty or hold a NUL");
    }
    String line = UserNames.checked(user) + ":" + PasswordHash.of(password).text();
    try {
      PrivateFiles.createFolder(path);
      Path file = Files.exists(path) ? path.toRealPath() : path;
      try (FileChannel lock =
          FileChannel.open(
              file.resolveSibling("." + file.getFileName() + ".lock"),
              Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
              PrivateFiles.mode("rw-------"))) {
        lock.lock();
        replace(file, user, line);
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path.toString(), e);
    }
  }

  Map<String, PasswordHash> read() {
    Map<String, PasswordHash> users = new HashMap<>();
    List<String> lines = PrivateFiles.readLines(path, FORBIDDEN_MODE);
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).strip().split(":", 2);
      if (lines.get(i).isBlank() || parts[0].startsWith("#")) {
        continue;
      }
      Optional<PasswordHash> hash = PasswordHash.parse(parts[parts.length - 1]);
      if (hash.isEmpty()) {
        throw ErrorCode.UNREADABLE_FILE.raise(
            path, "line " + (i + 1) + " is not NAME:pbkdf2-sha512:..., as --add-user writes it");
      } else if (users.put(parts[0], hash.get()) != null) {
        throw ErrorCode.UNREADABLE_FILE.raise(path, "line " + (i + 1) + " repeats " + parts[0]);
      }
    }
    return users;
  }

  private static void replace(Path file, String user, String line) throws IOException {
    boolean exists = Files.exists(file);
    List<String> lines =
        new ArrayList<>(exists ? PrivateFiles.readLines(file, FORBIDDEN_MODE) : List.of());
    lines.removeIf(old -> old.strip().startsWith(user + ":"));
    lines.add(line);
    Path draft = PrivateFiles.draft(file, lines);
    try {
      if (exists) {
        // The server must still be able to read a file that root has changed.
        PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
        PosixFileAttributeView view =
            Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        view.setOwner(old.owner());
        view.setGroup(old.group());
        view.setPermissions(old.permissions());
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
