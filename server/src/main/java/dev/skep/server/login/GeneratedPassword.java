package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.FileErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;

/** One password for every name, which is made at the first start and kept in a private file. */
final class GeneratedPassword implements Passwords {
  private static final int RANDOM_BYTES = 16;

  private final byte[] password;

  GeneratedPassword(Path file) {
    if (!Files.exists(file)) {
      generate(file);
    }
    String text = PrivateFiles.readLines(file, "---rw-rw-").stream().findFirst().orElse("").strip();
    if (text.isEmpty()) {
      throw ErrorCode.UNREADABLE_FILE.raise(file, "it has no password; delete it to get a new one");
    }
    password = text.getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public String verify(String user, String given) {
    if (!MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), password)) {
      throw Passwords.wrong(user);
    }
    return user;
  }

  private static void generate(Path file) {
    byte[] random = new byte[RANDOM_BYTES];
    new SecureRandom().nextBytes(random);
    try {
      Path draft = PrivateFiles.draft(file, List.of(HexFormat.of().formatHex(random)));
      try {
        // Unlike a rename, a link fails if a server that starts at the same time was first.
        Files.createLink(file, draft);
      } finally {
        Files.delete(draft);
      }
    } catch (IOException e) {
      if (!Files.exists(file)) {
        throw FileErrors.unwritable(file.toString(), e);
      }
    }
  }
}
