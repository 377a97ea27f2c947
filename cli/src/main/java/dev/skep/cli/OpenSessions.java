package dev.skep.cli;

import dev.skep.exec.error.ErrorCode;
import dev.skep.session.Session;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sessions of one run of the command, which a signal ends together. */
final class OpenSessions {
  private final Set<Session> open = ConcurrentHashMap.newKeySet();
  private volatile boolean terminated;

  /** Gives a new session its variables. */
  Session add(Session session, Startup startup) {
    open.add(session);
    if (terminated) {
      close(session);
      throw ErrorCode.CANCELLED.raise();
    }
    startup.variables().forEach((name, value) -> session.set("hivevar:" + name, value));
    return session;
  }

  void close(Session session) {
    session.close();
    open.remove(session);
  }

  boolean isTerminated() {
    return terminated;
  }

  /** Cancels them for good, and waits as {@link Session#end} does. */
  void terminate() throws InterruptedException {
    terminated = true;
    open.forEach(Session::cancel);
    for (Session session : open) {
      session.end();
    }
  }

  void closeAll() {
    List.copyOf(open).forEach(this::close);
  }
}
