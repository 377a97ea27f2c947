package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Failures;
import dev.skep.session.ResultHeader;
import dev.skep.session.client.RunningStatement;
import dev.skep.session.client.StatementLimits;
import dev.skep.session.client.StatementStatus;
import dev.skep.session.service.ServerSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A statement that a client has sent. */
final class StatementOperation extends RemoteOperation {
  private final Map<String, String> overlay;
  private final long textBytes;
  private final boolean forecast;
  private final StatementWatcher watcher;
  private final RunningStatement running;
  private final ResultCursor cursor;

  /** Why it was cancelled, where the client did not ask for that. */
  private volatile @Nullable SkepException reason;

  private volatile boolean showsProgress;

  /**
   * @param overlay settings for this statement alone
   */
  StatementOperation(
      RemoteSession owner, String text, Map<String, String> overlay, StatementLimits limits) {
    super(owner);
    this.overlay = overlay;
    textBytes =
        2L
            * (text.length()
                + overlay.entrySet().stream()
                    .mapToLong(each -> each.getKey().length() + each.getValue().length() + 64L)
                    .sum());
    forecast = ResultForecast.hasRows(text);
    watcher = new StatementWatcher(log(), handle());
    running = new RunningStatement(owner.session, text, limits, watcher);
    cursor = new ResultCursor(running::next);
  }

  /** The statement's own clock starts with its turn, but the client's counts the queue as well. */
  void expireAfter(Duration timeout) {
    if (timeout.compareTo(Duration.ZERO) <= 0) {
      return;
    }
    CompletableFuture<Long> unused =
        ended
            .copy()
            .orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS)
            .exceptionallyAsync(
                alarm -> {
                  if (running.state().compareTo(StatementStatus.STREAMING) < 0) {
                    stop(ErrorCode.TIMED_OUT.raise(timeout.toSeconds()));
                  }
                  return 0L;
                },
                owner.context.threads());
  }

  /** Lets the request that sent the statement report its mistakes, as in Hive. */
  void awaitAnalysis(Duration patience) {
    await(CompletableFuture.anyOf(watcher.analyzed, ended), patience);
  }

  @Override
  void run() {
    try {
      if (owner.session.hasEnded()) {
        throw RemoteSessions.invalid("Session", owner.handle());
      }
      owner.session.withSettings(overlay, this::runUnderOverlay);
      owner.readSettings();
    } catch (RuntimeException | Error e) {
      stop(Failures.explain(e));
    }
  }

  private void runUnderOverlay() {
    Settings settings = owner.session.settings();
    if (settings.get(ServerSettings.LOG_LEVEL).strip().equalsIgnoreCase("NONE")) {
      log().mute();
    }
    showsProgress = settings.get(ServerSettings.PROGRESS);
    expireAfter(settings.get(ServerSettings.QUERY_TIMEOUT));
    running.run();
  }

  @Override
  void stop() {
    running.cancel();
    if (owner.context.queue().withdraw(this)) {
      ended.complete(System.currentTimeMillis());
    }
  }

  @Override
  void stop(SkepException why) {
    reason = why;
    stop();
  }

  @Override
  void giveWay() {
    running.release();
  }

  @Override
  void close() {
    stop();
    running.close();
    ended.join();
  }

  @Override
  ResultCursor cursor() {
    return cursor;
  }

  @Override
  long heldBytes() {
    return super.heldBytes() + textBytes + cursor.heldBytes() + running.heldBytes();
  }

  @Override
  long fileBytes() {
    return running.fileBytes();
  }

  @Override
  public StatementStatus status(Duration patience) throws InterruptedException {
    try (Activity.Use unused = activity.begin();
        Activity.Use unusedToo = owner.activity.begin()) {
      boolean unusedAnswer = running.awaitResult(patience);
    }
    StatementStatus status = running.state();
    if (status.hasEnded()) {
      // Otherwise the client's next statement could find the queue still full.
      ended.join();
    }
    SkepException why = reason;
    if (status == StatementStatus.CANCELLED && why != null && why.code() != ErrorCode.CANCELLED) {
      return why.code() == ErrorCode.TIMED_OUT ? StatementStatus.TIMED_OUT : StatementStatus.FAILED;
    }
    return status;
  }

  @Override
  public Optional<SkepException> failure() {
    SkepException why = reason;
    return running
        .failure()
        .map(failure -> failure.code() == ErrorCode.CANCELLED && why != null ? why : failure);
  }

  @Override
  public Optional<ResultHeader> header() throws InterruptedException {
    running.awaitResult();
    return running.header();
  }

  @Override
  public boolean hasResultSet() {
    StatementStatus status = running.state();
    return (status == StatementStatus.STREAMING || status == StatementStatus.FINISHED)
        ? running.header().isPresent()
        : forecast;
  }

  @Override
  public long updateCount() {
    return running.updateCount();
  }

  @Override
  public boolean showsProgress() {
    return showsProgress;
  }

  @Override
  public List<PhaseProgress> progress() {
    return watcher.phases();
  }
}
