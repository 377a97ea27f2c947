package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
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
  /** Many programs never close their statements, so the oldest are closed for them past this. */
  private static final long MOST_HELD_BYTES = 32 << 20;

  final Session session;
  final StatementQueue queue;
  final Endpoint endpoint;
  final String user;
  final Activity activity = new Activity();

  private final Handle handle = Handle.random();
  private final Settings server;
  private final Map<UUID, RemoteOperation> operations = new ConcurrentHashMap<>();
  private boolean stopped;

  RemoteSession(
      Session session, String user, Endpoint endpoint, StatementQueue queue, Settings server) {
    this.session = session;
    this.user = user;
    this.endpoint = endpoint;
    this.queue = queue;
    this.server = server;
  }

  public Handle handle() {
    return handle;
  }

  /** Waits until the statement is analyzed, unless it has to wait in the queue. */
  RemoteOperation execute(String text, Map<String, String> overlay, Duration asked) {
    Duration timeout =
        Stream.of(asked, server.get(ServerSettings.QUERY_TIMEOUT))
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
    makeRoom();
    boolean started = queue.submit(operation);
    operations.values().forEach(RemoteOperation::giveWay);
    operations.put(operation.handle().id(), operation);
    return started;
  }

  /** Those whose rows are all fetched go first. */
  private void makeRoom() {
    long held = operations.values().stream().mapToLong(RemoteOperation::heldBytes).sum();
    if (held <= MOST_HELD_BYTES) {
      return;
    }
    record Candidate(RemoteOperation operation, boolean wanted, Duration idle) {}
    List<Candidate> candidates =
        operations.values().stream()
            .filter(operation -> operation.ended.isDone())
            .map(each -> new Candidate(each, each.hasUnfetchedRows(), each.activity.idle()))
            .sorted(
                Comparator.comparing(Candidate::wanted)
                    .thenComparing(Candidate::idle, Comparator.reverseOrder()))
            .toList();
    for (int i = 0; i < candidates.size() && held > MOST_HELD_BYTES; i++) {
      held -= candidates.get(i).operation().heldBytes();
      close(candidates.get(i).operation());
    }
    if (held > MOST_HELD_BYTES) {
      throw ErrorCode.SERVER_BUSY.raise("this session's waiting statements hold 32 MB");
    }
  }
}
