package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.ClusterProgress;
import dev.skep.exec.cluster.Diagnostics;
import dev.skep.exec.cluster.TaskFailures;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A job on YARN. It is followed through the resource manager and its folder, so the client needs no
 * route to the application master and no history server.
 */
final class Application {
  private static final Logger LOG = LoggerFactory.getLogger(Application.class);
  private static final int EVENTS_PER_CALL = 1000;
  private static final long CANCEL_CHECK_MILLIS = 25;

  /** By default a node hears of a kill within a second, and gives a container 250 ms to end. */
  private static final long LINGER_MILLIS = 1300;

  private final int number;
  private final Job job;
  private final YarnClient client;
  private final JobFolder folder;
  private final Map<String, SkepException> failures = new LinkedHashMap<>();
  private boolean killed;

  Application(int number, Job job, YarnClient client, JobFolder folder) {
    this.number = number;
    this.job = job;
    this.client = client;
    this.folder = folder;
  }

  /** Known once the submission has begun. */
  ApplicationId id() {
    return TypeConverter.toYarn(job.getJobID()).getAppId();
  }

  /**
   * Submits the job and returns once it has succeeded. Whatever is thrown, the job no longer runs
   * and Hadoop's staging folder for it is gone.
   */
  void run(int maps, int reduces, ClusterProgress progress, BooleanSupplier cancelled)
      throws IOException {
    ApplicationReport report;
    try {
      checkCancelled(cancelled);
      submit();
      report = follow(maps, reduces, progress, cancelled);
    } catch (IOException | RuntimeException e) {
      stop(String.valueOf(e.getMessage()));
      throw e;
    }
    if (report.getFinalApplicationStatus() != FinalApplicationStatus.SUCCEEDED) {
      SkepException failure = cause(report);
      deleteStaging();
      throw failure;
    }
  }

  private void submit() throws IOException {
    try {
      job.submit();
    } catch (InterruptedException e) {
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private ApplicationReport follow(
      int maps, int reduces, ClusterProgress progress, BooleanSupplier cancelled)
      throws IOException {
    progress.submitted(number, id().toString(), report().getTrackingUrl());
    int mapped = 0;
    int reduced = 0;
    while (true) {
      ApplicationReport report = report();
      mapped = tell(progress, false, mapped, maps);
      reduced = mapped < maps ? 0 : tell(progress, true, reduced, reduces);
      collectFailures();
      if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
        return report;
      }
      pause(cancelled);
    }
  }

  private int tell(ClusterProgress progress, boolean reducing, int told, int total) {
    int done = told == total ? total : folder.finishedTasks(reducing);
    if (done > told) {
      progress.tasksDone(number, reducing, done, total);
    }
    return done;
  }

  private void collectFailures() throws IOException {
    for (String attempt : folder.failedAttempts()) {
      if (!failures.containsKey(attempt)) {
        SkepException failure = folder.failure(attempt);
        if (TaskFailures.isCertain(failure)) {
          throw failure;
        }
        failures.put(attempt, failure);
      }
    }
  }

  private void pause(BooleanSupplier cancelled) {
    long millis = Job.getProgressPollInterval(job.getConfiguration());
    try {
      for (long left = millis; left > 0; left -= CANCEL_CHECK_MILLIS) {
        Thread.sleep(CANCEL_CHECK_MILLIS);
        checkCancelled(cancelled);
      }
    } catch (InterruptedException e) {
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }

  private static void checkCancelled(BooleanSupplier cancelled) {
    if (cancelled.getAsBoolean()) {
      throw ErrorCode.CANCELLED.raise();
    }
  }

  private ApplicationReport report() throws IOException {
    try {
      return client.getApplicationReport(id());
    } catch (YarnException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * Kills the application, if it has come that far. Any thread may call this, and more than one.
   */
  synchronized void stop(String reason) {
    if (killed || job.getJobID() == null) {
      return;
    }
    // Hadoop makes no call from an interrupted thread.
    Thread.interrupted();
    try {
      client.killApplication(id(), "Stopped by Skep: " + reason);
      killed = true;
      deleteStaging();
      // Containers run on until their nodes hear of it, and may create folders again.
      Thread.sleep(LINGER_MILLIS);
    } catch (IOException | YarnException | InterruptedException e) {
      LOG.warn("Could not kill {}", id(), e);
    }
    deleteStaging();
  }

  /** The application master does this itself, unless it dies or is killed. */
  private void deleteStaging() {
    Configuration configuration = job.getConfiguration();
    try {
      String user = UserGroupInformation.getCurrentUser().getShortUserName();
      Path staging =
          new Path(MRApps.getStagingAreaDir(configuration, user), job.getJobID().toString());
      staging.getFileSystem(configuration).delete(staging, true);
    } catch (IOException e) {
      LOG.warn("Could not delete the staging folder of {}", id(), e);
    }
  }

  /** The last failure of the task that Hadoop blames, or else what Hadoop knows. */
  private SkepException cause(ApplicationReport report) {
    String diagnostics = Objects.requireNonNullElse(report.getDiagnostics(), "").strip();
    return failures.entrySet().stream()
        .filter(
            entry ->
                diagnostics.contains(TaskAttemptID.forName(entry.getKey()).getTaskID().toString()))
        .map(Map.Entry::getValue)
        .reduce((earlier, later) -> later)
        .orElseGet(
            () ->
                ErrorCode.JOB_FAILED.raise(
                    "job " + number + " (" + id() + ")",
                    report.getFinalApplicationStatus() == FinalApplicationStatus.KILLED
                        ? "it was killed. " + diagnostics
                        : Diagnostics.summarize(diagnostics + lastAttemptDiagnostics())));
  }

  /** A container that died, say for exceeding its memory, could leave no failure of its own. */
  private String lastAttemptDiagnostics() {
    try {
      TaskAttemptID last = null;
      TaskCompletionEvent[] events;
      int seen = 0;
      do {
        events = job.getTaskCompletionEvents(seen, EVENTS_PER_CALL);
        seen += events.length;
        for (TaskCompletionEvent event : events) {
          last = event.getStatus().name().endsWith("FAILED") ? event.getTaskAttemptId() : last;
        }
      } while (events.length > 0);
      return last == null ? "" : "\n" + String.join("\n", job.getTaskDiagnostics(last)).strip();
    } catch (IOException | InterruptedException e) {
      return "\nThe history server did not say more: " + e.getMessage();
    }
  }
}
