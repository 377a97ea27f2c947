package dev.skep.tables.layout;

import dev.skep.exec.shuffle.Partitioner;
import java.util.List;

/**
 * How change rows must reach the tasks that write them. All changes of one row must go to one task
 * and follow each other there.
 *
 * @param order the columns by which each task's rows ascend, with NULL first
 * @param rewritesFiles whether the tasks' work grows with the files that are read, and not only
 *     with the changes
 */
public record ChangeArrangement(
    Partitioner partitioner, List<Integer> order, boolean rewritesFiles) {}
