package dev.skep.exec.tez.task;

import dev.skep.exec.job.Source;
import dev.skep.exec.task.TaskReport;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a task did in one phase of one job.
 *
 * @param stored null if it stored no rows
 * @param rows stored or passed on to the next job
 * @param bytes of those, as batches in memory
 */
public record PhaseOutcome(
    int job,
    boolean reducing,
    int task,
    TaskReport report,
    long millis,
    @Nullable Source stored,
    long rows,
    long bytes)
    implements Serializable {}
