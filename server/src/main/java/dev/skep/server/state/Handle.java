package dev.skep.server.state;

import java.util.UUID;

/**
 * How a client names a session or an operation.
 *
 * @param id may be logged
 * @param secret is known only to the client that was given the handle
 */
public record Handle(UUID id, UUID secret) {
  static Handle random() {
    return new Handle(UUID.randomUUID(), UUID.randomUUID());
  }

  /** Takes the same time however much of the secret is right. */
  boolean matches(Handle other) {
    long difference =
        (secret.getMostSignificantBits() ^ other.secret.getMostSignificantBits())
            | (secret.getLeastSignificantBits() ^ other.secret.getLeastSignificantBits());
    return id.equals(other.id) && difference == 0;
  }

  @Override
  public String toString() {
    return id.toString();
  }
}
