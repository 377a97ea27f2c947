package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Engine;
import dev.skep.session.Identity;
import dev.skep.session.service.ServerSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** The open sessions: who may use each, how many there may be, and when they end. */
public final class RemoteSessions {
  /** How long a stopping server waits for the next request for a result. */
  private static final Duration READER_PATIENCE = Duration.ofSeconds(5);

  private static final Duration CLOSING_PATIENCE = Duration.ofMinutes(1);

  private final Engine engine;
  private final Settings settings;
  private final Permissions granted;
  private final SessionSetup setup;
  private final Executor threads;
  private final SessionLimits limits;
  private final SessionContext context;
  private final Map<UUID, RemoteSession> open = new ConcurrentHashMap<>();
  private final Map<RemoteSession, CompletableFuture<Boolean>> closing = new ConcurrentHashMap<>();
  private volatile boolean draining;

  public RemoteSessions(Engine engine, Settings settings, Executor threads) {
    this.engine = engine;
    this.settings = settings;
    this.threads = threads;
    granted = Permissions.grantedBy(settings);
    setup = new SessionSetup(settings);
    limits = new SessionLimits(settings);
    context =
        new SessionContext(settings, new StatementQueue(settings, threads), threads, open::size);
  }

  /**
   * @param configuration the client's settings, variables and database, in Hive's spelling
   */
  public RemoteSession open(Endpoint from, Identity identity, Map<String, String> configuration) {
    RemoteSession remote = register(from, identity);
    try (Activity.Use unused = remote.activity.begin()) {
      // The server may have begun to stop since.
      checkServing();
      setup.apply(remote.session, configuration);
      remote.readSettings();
      return remote;
    } catch (RuntimeException e) {
      close(remote);
      throw e;
    }
  }

  public RemoteSession session(Handle handle, Endpoint from) {
    RemoteSession remote = open.get(handle.id());
    if (remote == null || !remote.handle().matches(handle) || !mayUse(remote, from)) {
      throw invalid("Session", handle);
    }
    remote.activity.touch();
    return remote;
  }

  public RemoteOperation operation(Handle handle, Endpoint from) {
    RemoteOperation operation =
        open.values().stream()
            .filter(remote -> mayUse(remote, from))
            .flatMap(remote -> remote.find(handle).stream())
            .findAny()
            .orElseThrow(() -> invalid("Operation", handle));
    operation.activity.touch();
    operation.owner.activity.touch();
    return operation;
  }

  /**
   * @param overlay settings for this statement alone
   * @param timeout zero for none
   */
  public RemoteOperation execute(
      RemoteSession remote, String text, Map<String, String> overlay, Duration timeout) {
    checkServing();
    return remote.execute(text, overlay, timeout);
  }

  public void close(RemoteSession remote) {
    beginClosing(remote);
    closing.getOrDefault(remote, CompletableFuture.completedFuture(true)).join();
  }

  public boolean hasSession(Endpoint from) {
    return open.values().stream().anyMatch(remote -> remote.endpoint.equals(from));
  }

  public void disconnected(Endpoint from) {
    if (settings.get(ServerSettings.CLOSE_ON_DISCONNECT)) {
      matching(remote -> remote.endpoint.equals(from)).forEach(this::beginClosing);
    }
  }

  /** Begins to close the sessions and operations that have been unused for too long. */
  public void expire() {
    Duration sessionLimit = settings.get(ServerSettings.IDLE_SESSION);
    Duration operationLimit = settings.get(ServerSettings.IDLE_OPERATION);
    for (RemoteSession remote : open.values()) {
      boolean busy = false;
      for (RemoteOperation operation : remote.operations()) {
        boolean ended = operation.ended.isDone();
        busy |= !ended && settings.get(ServerSettings.BUSY_IS_NOT_IDLE);
        if (!operationLimit.isZero()
            && (ended || operationLimit.isNegative())
            && operation.activity.isIdleFor(operationLimit.abs())) {
          operation.activity.touch();
          threads.execute(operation::discard);
        }
      }
      if (!busy
          && sessionLimit.compareTo(Duration.ZERO) > 0
          && remote.activity.isIdleFor(sessionLimit)) {
        beginClosing(remote);
      }
    }
  }

  /** From now on, sessions and statements are refused. */
  public void beginDraining() {
    draining = true;
  }

  /** Whether a statement runs or waits, or a client is still fetching its rows. */
  public boolean hasWork() {
    return open.values().stream()
        .flatMap(remote -> remote.operations().stream())
        .anyMatch(
            operation ->
                !operation.ended.isDone()
                    || (operation.hasUnfetchedRows()
                        && !operation.activity.isIdleFor(READER_PATIENCE)));
  }

  /** Whether any client has been heard from within this time. */
  public boolean wasUsedWithin(Duration time) {
    return open.values().stream().anyMatch(remote -> !remote.activity.isIdleFor(time));
  }

  /** Cancels every statement, and leaves the sessions open for their clients to hear of it. */
  public void cancelAll() {
    open.values().forEach(remote -> remote.operations().forEach(RemoteOperation::stop));
  }

  /** Cancels every statement, and returns when each has committed or cleared up. */
  public void closeAll() {
    beginDraining();
    matching(remote -> true).forEach(this::beginClosing);
    RemoteOperation.await(
        CompletableFuture.allOf(closing.values().toArray(CompletableFuture<?>[]::new)),
        CLOSING_PATIENCE);
  }

  /** The words are Hive's, which its drivers look for. */
  static SkepException invalid(String kind, Handle handle) {
    return ErrorCode.INVALID_HANDLE.raise(kind, handle);
  }

  /** A session that outlives its connection must be within reach of its user's next one. */
  private boolean mayUse(RemoteSession remote, Endpoint from) {
    return remote.endpoint.equals(from)
        || (!settings.get(ServerSettings.CLOSE_ON_DISCONNECT)
            && remote.endpoint.login().equals(from.login()));
  }

  /** Takes no lock while the engine opens the session, which may wait for a file system. */
  private RemoteSession register(Endpoint from, Identity identity) {
    checkServing();
    SessionLimits.Place place = new SessionLimits.Place(identity.user(), from.address());
    limits.take(place);
    try {
      RemoteSession remote =
          new RemoteSession(engine.openSession(identity, settings, granted), from, place, context);
      open.put(remote.handle().id(), remote);
      return remote;
    } catch (RuntimeException | Error e) {
      limits.giveBack(place);
      throw e;
    }
  }

  private void checkServing() {
    if (draining) {
      throw ErrorCode.SERVER_BUSY.raise("it is shutting down");
    }
  }

  private List<RemoteSession> matching(Predicate<RemoteSession> condition) {
    return open.values().stream().filter(condition).toList();
  }

  /** Closing waits for a commit, which must hold up no other session's end. */
  private synchronized void beginClosing(RemoteSession remote) {
    if (open.containsKey(remote.handle().id())) {
      CompletableFuture<Boolean> closed = new CompletableFuture<>();
      // First, so that a session for which no thread can be had stays open, and expires later.
      threads.execute(() -> finishClosing(remote, closed));
      closing.put(remote, closed);
      open.remove(remote.handle().id());
      limits.giveBack(remote.place);
    }
  }

  private void finishClosing(RemoteSession remote, CompletableFuture<Boolean> closed) {
    try {
      remote.close();
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(RemoteSessions.class).warn("A session did not close", e);
    } finally {
      synchronized (this) {
        closing.remove(remote);
      }
      closed.complete(true);
    }
  }
}
