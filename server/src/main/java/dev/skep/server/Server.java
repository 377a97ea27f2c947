package dev.skep.server;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.server.state.RemoteSessions;
import dev.skep.server.transport.Gate;
import dev.skep.session.Engine;
import dev.skep.session.Service;
import dev.skep.session.service.ServerSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts connections, watches for idle and vanished clients, and stops in good order. */
public final class Server implements Service.Running {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);
  private static final int BACKLOG = 512;
  private static final Duration TICK = Duration.ofMillis(100);

  /** Long enough for a client to hear that its session has expired, and to open another. */
  private static final Duration LEAST_IDLE_CONNECTION = Duration.ofMinutes(1);

  /** Long enough for a client to hear of its statement's end, and to take its leave. */
  private static final Duration LAST_WORDS = Duration.ofMillis(1500);

  private final Settings settings;
  private final Consumer<String> notes;
  private final Gate gate;
  private final RemoteSessions sessions;
  private final ServerSocket listening;
  private final Set<ClientConnection> connections = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "skep-server");
            thread.setDaemon(true);
            return thread;
          });
  private volatile boolean closed;

  private Server(Engine engine, Settings settings, Consumer<String> notes) {
    this.settings = settings;
    this.notes = notes;
    StartupChecks.check(settings, notes);
    sessions = new RemoteSessions(engine, settings, threads);
    gate = Gate.of(settings, notes);
    listening = listen(gate, settings);
  }

  /**
   * @param notes takes lines for the operator
   */
  public static Server start(Engine engine, Settings settings, Consumer<String> notes) {
    Server server = new Server(engine, settings, notes);
    server.threads.execute(server::accept);
    server.threads.execute(server::watch);
    notes.accept(
        "Skep's HiveServer2 is listening on %s:%d"
            .formatted(server.listening.getInetAddress().getHostAddress(), server.port()));
    return server;
  }

  public int port() {
    return listening.getLocalPort();
  }

  @Override
  public void drain(BooleanSupplier impatient) {
    sessions.beginDraining();
    stopListening();
    Duration patience = settings.get(ServerSettings.DRAIN);
    notes.accept("Stopping; statements have " + patience.toSeconds() + " seconds to end.");
    waitWhile(patience, () -> sessions.hasWork() && !impatient.getAsBoolean());
    if (sessions.hasWork()) {
      notes.accept("Cancelling the statements that are left.");
      sessions.cancelAll();
    }
    waitWhile(LAST_WORDS, () -> sessions.wasUsedWithin(LAST_WORDS));
  }

  @Override
  public void close() {
    closed = true;
    stopListening();
    sessions.closeAll();
    connections.forEach(ClientConnection::close);
    threads.shutdown();
  }

  private static ServerSocket listen(Gate gate, Settings settings) {
    String host = settings.get(ServerSettings.HOST).strip();
    // A site's file often has the key without a value, which must not open the server to all.
    String address = host.isEmpty() ? ServerSettings.HOST.defaultText() : host;
    int port = settings.get(ServerSettings.PORT).intValue();
    try {
      ServerSocket socket = gate.newServerSocket();
      socket.setReuseAddress(true);
      socket.bind(new InetSocketAddress(address, port), BACKLOG);
      return socket;
    } catch (IOException e) {
      throw ErrorCode.COMMAND_FAILED
          .raise("listening on " + address + ":" + port, e.getMessage())
          .causedBy(e);
    }
  }

  private void accept() {
    for (long number = 0; !listening.isClosed(); number++) {
      try {
        admit(number, listening.accept());
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        if (!listening.isClosed()) {
          // Such as a lack of file descriptors or threads, which passes.
          LOG.warn("A connection could not be accepted", e);
          LockSupport.parkNanos(TICK.toNanos());
        }
      }
    }
  }

  private void admit(long number, Socket socket) throws IOException {
    if (connections.size() >= settings.get(ServerSettings.CONNECTIONS)) {
      LOG.warn(
          "Refused {}: {} is reached", socket.getInetAddress(), ServerSettings.CONNECTIONS.key());
      socket.close();
      return;
    }
    ClientConnection connection = new ClientConnection(number, socket, sessions);
    connections.add(connection);
    try {
      threads.execute(
          () -> {
            try {
              connection.serve(gate, settings);
            } finally {
              connections.remove(connection);
            }
          });
    } catch (RuntimeException | OutOfMemoryError e) {
      connections.remove(connection);
      socket.close();
      throw e;
    }
  }

  private void watch() {
    long interval = settings.get(ServerSettings.CHECK_INTERVAL).toNanos();
    Duration idle = settings.get(ServerSettings.IDLE_SESSION);
    Duration idleConnection =
        interval > 0 && idle.compareTo(Duration.ZERO) > 0
            ? Collections.max(List.of(idle, LEAST_IDLE_CONNECTION))
            : Duration.ofNanos(Long.MAX_VALUE);
    long lastExpiry = System.nanoTime();
    while (!closed) {
      LockSupport.parkNanos(TICK.toNanos());
      try {
        connections.forEach(connection -> connection.check(idleConnection, threads));
        if (interval > 0 && System.nanoTime() - lastExpiry >= interval) {
          lastExpiry = System.nanoTime();
          sessions.expire();
        }
      } catch (RuntimeException | OutOfMemoryError e) {
        LOG.warn("The search for idle sessions failed", e);
      }
    }
  }

  private static void waitWhile(Duration patience, BooleanSupplier condition) {
    long began = System.nanoTime();
    while (condition.getAsBoolean() && System.nanoTime() - began < patience.toNanos()) {
      LockSupport.parkNanos(TICK.toNanos() / 5);
    }
  }

  private void stopListening() {
    try {
      listening.close();
    } catch (IOException e) {
      LOG.warn("The server's socket did not close", e);
    }
  }
}
