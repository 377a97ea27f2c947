package dev.skep.server.transport;

import dev.skep.session.service.LoginSettings;
import java.net.Socket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** How large the request that one connection is sending may become. */
final class RequestAllowance {
  private final Wire wire;
  private final Socket socket;
  private final int limit;
  private final LargeRequests shared;
  private long granted = LargeRequests.SMALL_BYTES;

  /**
   * @param socket the one that the server closes, which lies below any TLS
   */
  RequestAllowance(Wire wire, Socket socket, int limit, LargeRequests shared) {
    this.wire = wire;
    this.socket = socket;
    this.limit = limit;
    this.shared = shared;
  }

  /**
   * Refuses the client unless its request may have so many bytes.
   *
   * @param layer what carries the refusal
   */
  void require(long bytes, TTransport layer) throws TTransportException {
    if (bytes > limit) {
      throw wire.refuseRequest(
          "the request exceeds the limit of %d bytes (%s)"
              .formatted(limit, LoginSettings.REQUEST_BYTES.key()),
          layer);
    } else if (bytes > granted) {
      long wanted = Math.min(limit, bytes + LargeRequests.SMALL_BYTES);
      if (!shared.tryReserve(socket, wanted)) {
        throw wire.refuseRequest(
            "the server has too many large requests in hand; try again", layer);
      }
      granted = wanted;
    }
  }

  /** The request has been answered. */
  void release() {
    if (granted > LargeRequests.SMALL_BYTES) {
      granted = LargeRequests.SMALL_BYTES;
      shared.release(socket);
    }
  }
}
