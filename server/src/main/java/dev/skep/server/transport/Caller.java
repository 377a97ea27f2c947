package dev.skep.server.transport;

import dev.skep.session.Identity;
import java.io.IOException;
import java.util.Map;
import org.apache.thrift.protocol.TProtocol;
import org.jspecify.annotations.Nullable;

/** A connection that has passed the {@link Gate}. */
public interface Caller {
  /** Carries the requests and their answers. */
  TProtocol protocol();

  /**
   * The name that the handshake gave; empty if it had none. A handle works only on connections with
   * the name of the one that opened its session.
   */
  String login();

  /**
   * Whether the client has closed its side, which under TLS is a message. Waits for a byte as long
   * as the socket's time-out allows, and leaves it unread. No other thread may read meanwhile.
   */
  boolean hasHungUp() throws IOException;

  /**
   * For whom a new session works. Throws a {@code SkepException} to refuse it.
   *
   * @param claimedUser the name in the request to open it, which nothing has verified
   * @param configuration the rest of that request
   */
  Identity identify(@Nullable String claimedUser, Map<String, String> configuration);
}
