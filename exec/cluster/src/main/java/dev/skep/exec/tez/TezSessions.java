package dev.skep.exec.tez;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.task.TaskEnvironment;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.tez.common.TezCommonUtils;
import org.jspecify.annotations.Nullable;

/** The Tez sessions of a process. A statement borrows one for each graph. */
public final class TezSessions implements AutoCloseable {
  private static final long CANCEL_CHECK_MILLIS = 20;

  /** Well within the week for which YARN renews its tokens. */
  private static final Duration LONGEST_LIFE = Duration.ofDays(1);

  private static final class Entry {
    final TezSession session;
    final Instant started = Instant.now();
    Instant returned = started;
    boolean lent;
    boolean interrupted;

    Entry(TezSession session) {
      this.session = session;
    }

    /** Its application master has ended by itself, or soon will. */
    boolean isSpent() {
      long patience =
          session
              .accepted()
              .map(accepted -> TezCommonUtils.getDAGSessionTimeout(accepted.configuration()))
              .orElse(-1L);
      Instant now = Instant.now();
      Instant idleSince = Collections.max(List.of(returned, session.readySince()));
      return !lent
          && !session.isStarting()
          && (now.isAfter(started.plus(LONGEST_LIFE))
              || (patience > 0 && now.isAfter(idleSince.plusMillis(patience))));
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  /** Borrowers take turns in the order in which they came. */
  private final List<Map.Entry<SessionKey, Object>> waiting = new ArrayList<>();

  private boolean closed;

  /** Starts a session for the statement, unless one is free or the user has no room for more. */
  Optional<TezSession> prepare(SessionKey key, TaskEnvironment statement) throws IOException {
    List<Entry> retired = new ArrayList<>();
    try {
      synchronized (this) {
        if (closed) {
          throw ErrorCode.CANCELLED.raise();
        }
        retired.addAll(entries.stream().filter(Entry::isSpent).toList());
        entries.removeAll(retired);
        Optional<TezSession> free = free(key).map(entry -> entry.session).findFirst();
        List<Entry> own =
            entries.stream()
                .filter(entry -> entry.session.key().user().equals(key.user()))
                .toList();
        if (free.isPresent()) {
          return free;
        } else if (own.size()
            >= Math.max(1, statement.settings().get(ClusterSettings.TEZ_SESSIONS))) {
          Optional<Entry> unwanted =
              own.stream()
                  .filter(entry -> !entry.lent && first(entry.session.key()) == null)
                  .findFirst();
          if (unwanted.isEmpty()) {
            return Optional.empty();
          }
          entries.remove(unwanted.get());
          retired.add(unwanted.get());
        }
        TezSession session = new TezSession(key, statement);
        entries.add(new Entry(session));
        return Optional.of(session);
      }
    } finally {
      retired.forEach(entry -> entry.session.stop(false));
    }
  }

  /**
   * Waits for a session that has started, or has failed to.
   *
   * @param starting hears of the application that is waited for, perhaps many times
   */
  TezSession borrow(
      SessionKey key, TaskEnvironment statement, Consumer<TezSession.Accepted> starting)
      throws IOException {
    Map.Entry<SessionKey, Object> ticket = Map.entry(key, new Object());
    synchronized (this) {
      waiting.add(ticket);
    }
    try {
      while (!statement.cancelled().getAsBoolean()) {
        prepare(key, statement).flatMap(TezSession::accepted).ifPresent(starting);
        synchronized (this) {
          Optional<Entry> ready =
              free(key).filter(entry -> !entry.session.isStarting()).findFirst();
          if (ready.isPresent() && first(key) == ticket) {
            ready.get().lent = true;
            return ready.get().session;
          }
          wait(CANCEL_CHECK_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      synchronized (this) {
        waiting.remove(ticket);
      }
    }
    throw ErrorCode.CANCELLED.raise();
  }

  /**
   * @param interrupted its graph was cancelled, so that YARN should call it killed if none follows
   */
  synchronized void giveBack(TezSession session, boolean interrupted) {
    for (Entry entry : entries) {
      if (entry.session == session) {
        entry.lent = false;
        entry.interrupted = interrupted;
        entry.returned = Instant.now();
      }
    }
    notifyAll();
  }

  /** Kills a session that is lost, or in an unknown state. */
  void discard(TezSession session) {
    synchronized (this) {
      entries.removeIf(entry -> entry.session == session);
    }
    session.stop(true);
  }

  @Override
  public void close() {
    List<Entry> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(entries);
      entries.clear();
    }
    all.forEach(entry -> entry.session.stop(entry.lent || entry.interrupted));
  }

  private Stream<Entry> free(SessionKey key) {
    return entries.stream().filter(entry -> !entry.lent && entry.session.key().equals(key));
  }

  private Map.@Nullable Entry<SessionKey, Object> first(SessionKey key) {
    return waiting.stream().filter(ticket -> ticket.getKey().equals(key)).findFirst().orElse(null);
  }
}
