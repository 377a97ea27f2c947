package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** The users of a {@link UsersFile}, which is read for each login so that changes count at once. */
final class HashedPasswords implements Passwords {
  private final UsersFile file;

  /** Hashing is slow on purpose, and someone who guesses must not get all the cores. */
  private final Semaphore hashing =
      new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 4), true);

  /** A quick digest of each user's last right password, as many clients connect for each query. */
  private final Map<String, byte[]> accepted = new ConcurrentHashMap<>();

  HashedPasswords(UsersFile file) {
    this.file = file;
    file.read();
  }

  @Override
  public String verify(String user, String password) {
    Map<String, PasswordHash> users = read();
    accepted.keySet().retainAll(users.keySet());
    boolean known = users.containsKey(user);
    // An unknown name costs as much as a known one.
    PasswordHash hash =
        users.getOrDefault(
            user, users.values().stream().findAny().orElseThrow(() -> Passwords.wrong(user)));
    byte[] digest = digest(hash.text() + password);
    if (!wasAccepted(user, digest)) {
      awaitTurn();
      try {
        if (!((wasAccepted(user, digest) || hash.matches(password)) && known)) {
          throw Passwords.wrong(user);
        }
        accepted.put(user, digest);
      } finally {
        hashing.release();
      }
    }
    return user;
  }

  private boolean wasAccepted(String user, byte[] digest) {
    return MessageDigest.isEqual(digest, accepted.get(user));
  }

  private Map<String, PasswordHash> read() {
    try {
      return file.read();
    } catch (SkepException e) {
      throw ErrorCode.LOGIN_REFUSED.raise("the server cannot read its users").causedBy(e);
    }
  }

  private void awaitTurn() {
    try {
      hashing.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }

  private static byte[] digest(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
