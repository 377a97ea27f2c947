package dev.skep.server.transport;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/**
 * The connections that have not logged in yet, which are bounded in time and in number. A newcomer
 * is never the one to go: it displaces the oldest of the address that has the most, so connections
 * that say nothing cannot lock users out.
 */
final class PendingLogins {
  private final int limit;
  private final Duration timeout;

  /** The oldest first. */
  private final List<Socket> sockets = new ArrayList<>();

  PendingLogins(int limit, Duration timeout) {
    this.limit = limit;
    this.timeout = timeout;
  }

  /** Gives what to run when the login has ended, well or not. */
  synchronized Runnable add(Socket socket) {
    if (sockets.size() >= limit) {
      Map<InetAddress, Long> counts =
          sockets.stream()
              .collect(Collectors.groupingBy(Socket::getInetAddress, Collectors.counting()));
      drop(
          Collections.max(
              sockets, Comparator.comparing(one -> counts.getOrDefault(one.getInetAddress(), 0L))),
          "too many connections have not logged in");
    }
    sockets.add(socket);
    // A socket's own time-out would begin anew with each byte.
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    CompletableFuture<?> unused =
        ended
            .completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(() -> drop(socket, "it did not log in within " + timeout.toMillis() + " ms"));
    return () -> {
      remove(socket);
      ended.complete(true);
    };
  }

  private synchronized boolean remove(Socket socket) {
    return sockets.remove(socket);
  }

  private void drop(Socket socket, String reason) {
    if (remove(socket)) {
      try (socket) {
        LoggerFactory.getLogger(PendingLogins.class)
            .info("Closed a connection from {}: {}", socket.getRemoteSocketAddress(), reason);
      } catch (IOException e) {
        LoggerFactory.getLogger(PendingLogins.class).warn("Cannot close a connection", e);
      }
    }
  }
}
