package dev.skep.compiler.stage;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a statement's jobs left.
 *
 * @param notes what the tasks that wrote files reported, for the commit
 * @param counters summed over all jobs
 * @param jobs describes the jobs when asked, which costs time for a large plan
 */
public record QueryOutcome(
    List<Serializable> notes, Map<String, Long> counters, Supplier<List<JobSummary>> jobs) {}
