package dev.skep.server.state;

import dev.skep.exec.error.SkepException;
import dev.skep.session.Outcome;
import dev.skep.session.client.StatementListener;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Writes a statement's log in the words of Hive's, and counts its tasks. */
final class StatementWatcher implements StatementListener {
  /** Completes once the statement is known to be valid. */
  final CompletableFuture<Boolean> analyzed = new CompletableFuture<>();

  private final OperationLog log;
  private final String command;
  private final Map<String, PhaseProgress> phases = new ConcurrentHashMap<>();

  StatementWatcher(OperationLog log, Handle handle) {
    this.log = log;
    this.command = "command(queryId=" + handle + ")";
  }

  List<PhaseProgress> phases() {
    return phases.values().stream()
        .sorted(Comparator.comparing(PhaseProgress::job).thenComparing(PhaseProgress::name))
        .toList();
  }

  @Override
  public void starting(String statement) {
    phases.clear();
    log.add("INFO", "Executing " + command + ": " + statement);
  }

  @Override
  public void analyzed() {
    analyzed.complete(true);
  }

  @Override
  public void note(String message) {
    log.add("INFO", message);
  }

  @Override
  public void tasksDone(int job, boolean reducing, int done, int total) {
    PhaseProgress phase =
        new PhaseProgress(job, (reducing ? "Reducer " : "Map ") + job, done, total);
    phases.merge(phase.name(), phase, (old, now) -> now.done() < old.done() ? old : now);
  }

  @Override
  public void submitted(int job, String applicationId, String trackingUrl) {
    log.add(
        "INFO", "Starting job " + job + " = " + applicationId + ", Tracking URL = " + trackingUrl);
  }

  @Override
  public void finished(Outcome outcome) {
    outcome.warnings().forEach(warning -> log.add("WARN", warning.toString()));
    double seconds = outcome.elapsed().toMillis() / 1000.0;
    log.add("INFO", "Completed executing " + command + "; Time taken: " + seconds + " seconds");
    SkepException failure = outcome.failure();
    if (failure != null) {
      log.add("ERROR", "FAILED: " + failure.describe());
    }
  }
}
