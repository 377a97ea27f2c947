package dev.skep.server.transport;

import java.net.Socket;
import java.util.HashMap;
import java.util.Map;

/**
 * The heap that all connections' large requests may take together. Each is within its own limit,
 * but hundreds of them at once would not fit.
 */
final class LargeRequests {
  /** Every connection may hold so much without asking. */
  static final int SMALL_BYTES = 64 << 10;

  private final long budget;
  private final Map<Socket, Long> held = new HashMap<>();

  LargeRequests(long budget) {
    this.budget = budget;
  }

  /** Lets a connection's request grow to so many bytes, if the others leave room. */
  synchronized boolean tryReserve(Socket socket, long bytes) {
    held.keySet().removeIf(Socket::isClosed);
    long all = held.values().stream().mapToLong(Long::longValue).sum();
    if (all - held.getOrDefault(socket, 0L) + bytes > budget) {
      return false;
    }
    held.put(socket, bytes);
    return true;
  }

  synchronized void release(Socket socket) {
    held.remove(socket);
  }
}
