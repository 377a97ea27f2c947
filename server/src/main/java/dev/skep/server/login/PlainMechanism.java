package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of SASL's PLAIN, which Java lacks. The one message is {@code AUTHORIZED-NAME
 * NUL NAME NUL PASSWORD}, in UTF-8.
 */
final class PlainMechanism implements SaslServer {
  static final String NAME = "PLAIN";

  private final Passwords passwords;
  private @Nullable String user;

  PlainMechanism(Passwords passwords) {
    this.passwords = passwords;
  }

  @Override
  public String getMechanismName() {
    return NAME;
  }

  @Override
  public byte[] evaluateResponse(byte[] response) {
    String[] parts = new String(response, StandardCharsets.UTF_8).split("\0", -1);
    if (parts.length != 3) {
      throw ErrorCode.LOGIN_REFUSED.raise("expected a user name and a password");
    } else if (!parts[0].isEmpty() && !parts[0].equals(parts[1])) {
      throw SessionUsers.otherNameRefused();
    }
    user = passwords.verify(UserNames.checked(parts[1]), parts[2]);
    return new byte[0];
  }

  @Override
  public boolean isComplete() {
    return user != null;
  }

  @Override
  public String getAuthorizationID() {
    if (user == null) {
      throw new IllegalStateException("nobody has logged in");
    }
    return user;
  }

  @Override
  public byte[] unwrap(byte[] incoming, int offset, int length) {
    throw new IllegalStateException("PLAIN protects no messages");
  }

  @Override
  public byte[] wrap(byte[] outgoing, int offset, int length) {
    throw new IllegalStateException("PLAIN protects no messages");
  }

  @Override
  public @Nullable Object getNegotiatedProperty(String name) {
    return name.equals(Sasl.QOP) ? "auth" : null;
  }

  @Override
  public void dispose() {}
}
