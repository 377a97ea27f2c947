package dev.skep.exec.job;

import dev.skep.exec.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * A job's shuffle and what follows it. A reduce task may take several neighbouring partitions.
 *
 * @param inputs the column types of each tag's blocks
 * @param tasks how many tasks the plan or the user demands, or 0 to let the runner choose
 * @param estimatedBytes the planner's guess at what the map tasks will send
 * @param ownBytes what the tasks may read besides, such as the files that they rewrite
 * @param replicated some rows go to every partition, so a task that took two would see them twice
 * @param divisibleMaps the places of the job's maps whose rows in one partition may be shared out
 *     among several tasks, if each gets the other maps' rows whole
 */
public record Reduce(
    List<List<DataType>> inputs,
    Reducer reducer,
    int tasks,
    long estimatedBytes,
    long ownBytes,
    boolean replicated,
    Set<Integer> divisibleMaps)
    implements Serializable {}
