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
  private record Login(Socket socket, Thread thread) {
    InetAddress address() {
      return socket.getInetAddress();
    }
  }

  private final int limit;
  private final Duration timeout;

  /** The oldest first. */
  private final List<Login> logins = new ArrayList<>();

  PendingLogins(int limit, Duration timeout) {
    this.limit = limit;
    this.timeout = timeout;
  }

  /** Begins this thread's login, and gives what it runs when that has ended, well or not. */
  synchronized Runnable add(Socket socket) {
    if (logins.size() >= limit) {
      Map<InetAddress, Long> counts =
          logins.stream().collect(Collectors.groupingBy(Login::address, Collectors.counting()));
      drop(
          Collections.max(
              logins, Comparator.comparing(one -> counts.getOrDefault(one.address(), 0L))),
          "too many connections have not logged in");
    }
    Login login = new Login(socket, Thread.currentThread());
    logins.add(login);
    // A socket's own time-out would begin anew with each byte.
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    CompletableFuture<?> unused =
        ended
            .completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(() -> drop(login, "it did not log in within " + timeout.toMillis() + " ms"));
    return () -> {
      end(login);
      ended.complete(true);
    };
  }

  private synchronized void end(Login login) {
    if (!logins.remove(login)) {
      boolean unused = Thread.interrupted();
    }
  }

  private synchronized void drop(Login login, String reason) {
    if (logins.remove(login)) {
      // It may be waiting for a directory, or for its turn to hash.
      login.thread().interrupt();
      try (Socket socket = login.socket()) {
        LoggerFactory.getLogger(PendingLogins.class)
            .info("Closed a connection from {}: {}", socket.getRemoteSocketAddress(), reason);
      } catch (IOException e) {
        LoggerFactory.getLogger(PendingLogins.class).warn("Cannot close a connection", e);
      }
    }
  }
}
