package dev.skep.server.state;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Session;
import dev.skep.session.client.CatalogListings;
import dev.skep.session.client.Listing;
import dev.skep.session.client.StatementLimits;
import dev.skep.session.service.ServerSettings;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A client's session, and the operations that it has not closed. */
public final class RemoteSession {
  final Session session;
  final SessionContext context;
  final Endpoint endpoint;
  final SessionLimits.Place place;
  final Activity activity = new Activity();

  private final Handle handle = Handle.random();
  private final Map<UUID, RemoteOperation> operations = new ConcurrentHashMap<>();
  private boolean stopped;

  /** The session's own setting, which may be read only between its statements. */
  private volatile Duration ownTimeout = Duration.ZERO;

  RemoteSession(
      Session session, Endpoint endpoint, SessionLimits.Place place, SessionContext context) {
    this.place = place;
    this.session = session;
    this.endpoint = endpoint;
    this.context = context;
  }

  /** Called whenever a statement may have changed them, before the next one starts. */
  void readSettings() {
    ownTimeout = session.settings().get(ServerSettings.QUERY_TIMEOUT);
  }

  public Handle handle() {
    return handle;
  }

  /** Waits until the statement is analyzed, unless it has to wait in the queue. */
  RemoteOperation execute(String text, Map<String, String> overlay, Duration asked) {
    Settings server = context.settings();
    Duration timeout =
        Stream.of(asked, ownTimeout, server.get(ServerSettings.QUERY_TIMEOUT))
            .filter(each -> each.compareTo(Duration.ZERO) > 0)
            .min(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
    StatementLimits limits =
        new StatementLimits(timeout, 0)
            .withPatience(server.get(ServerSettings.FETCH_PATIENCE))
            .withSpillBytes(server.get(ServerSettings.RESULT_FILE_BYTES));
    StatementOperation operation = new StatementOperation(this, text, overlay, limits);
    boolean started = submit(operation);
    operation.expireAfter(timeout);
    if (started) {
      operation.awaitAnalysis(server.get(ServerSettings.LONG_POLLING));
    }
    return operation;
  }

  /** Returns once the answer is there. */
  public RemoteOperation list(Function<CatalogListings, Listing> question) {
    ListingOperation operation = new ListingOperation(this, question);
    submit(operation);
    operation.ended.join();
    Optional<SkepException> failure = operation.failure();
    if (failure.isPresent()) {
      close(operation);
      throw failure.get();
    }
    return operation;
  }

  Optional<RemoteOperation> find(Handle sought) {
    return Optional.ofNullable(operations.get(sought.id()))
        .filter(operation -> operation.handle().matches(sought));
  }

  List<RemoteOperation> operations() {
    return List.copyOf(operations.values());
  }

  void close(RemoteOperation operation) {
    try {
      operation.close();
    } finally {
      operations.remove(operation.handle().id());
    }
  }

  /** Cancels its operations and takes no more. Does not wait. */
  synchronized void stop() {
    stopped = true;
    operations.values().forEach(RemoteOperation::stop);
  }

  void close() {
    stop();
    try (session) {
      operations().forEach(this::close);
    }
  }

  private synchronized boolean submit(RemoteOperation operation) {
    if (stopped) {
      throw RemoteSessions.invalid("Session", handle);
    }
    Eviction.makeRoom(this);
    boolean started = context.queue().submit(operation);
    operations.values().forEach(RemoteOperation::giveWay);
    operations.put(operation.handle().id(), operation);
    return started;
  }
}
