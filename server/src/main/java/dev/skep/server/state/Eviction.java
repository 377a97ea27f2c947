package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.session.service.ServerSettings;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Bounds what a session's operations hold. Many programs never close their statements, so those
 * that have ended are closed for them: first the ones without unfetched rows, and oldest first.
 */
final class Eviction {
  private static final long MOST_BYTES = 32 << 20;
  private static final long LEAST_BYTES = 2 << 20;

  /** The sessions share this part of the heap, which lies outside the engine's budget. */
  private static final int HEAP_DIVISOR = 8;

  private record Candidate(RemoteOperation operation, boolean wanted, Duration idle) {}

  private Eviction() {}

  static void makeRoom(RemoteSession session) {
    SessionContext context = session.context;
    long share =
        Runtime.getRuntime().maxMemory()
            / HEAP_DIVISOR
            / Math.max(1, context.sessions().getAsInt());
    long left =
        trim(
            session,
            RemoteOperation::heldBytes,
            Math.max(LEAST_BYTES, Math.min(MOST_BYTES, share)));
    if (left > MOST_BYTES) {
      throw ErrorCode.SERVER_BUSY.raise("this session's waiting statements hold 32 MB");
    }
    trim(
        session,
        RemoteOperation::fileBytes,
        context.settings().get(ServerSettings.RESULT_FILE_BYTES));
  }

  /** Returns what is still held. */
  private static long trim(RemoteSession session, ToLongFunction<RemoteOperation> size, long most) {
    long held = session.operations().stream().mapToLong(size).sum();
    if (held <= most) {
      return held;
    }
    List<Candidate> candidates =
        session.operations().stream()
            .filter(operation -> operation.ended.isDone() && size.applyAsLong(operation) > 0)
            .map(each -> new Candidate(each, each.hasUnfetchedRows(), each.activity.idle()))
            .sorted(
                Comparator.comparing(Candidate::wanted)
                    .thenComparing(Candidate::idle, Comparator.reverseOrder()))
            .toList();
    for (int i = 0; i < candidates.size() && held > most; i++) {
      held -= size.applyAsLong(candidates.get(i).operation());
      session.close(candidates.get(i).operation());
    }
    return held;
  }
}
