package dev.skep.exec.job;

import dev.skep.exec.type.DataType;
import java.util.List;

/**
 * The rows that a job stored, with their measured size.
 *
 * @param sources in the order of the tasks that stored them
 * @param bytes the size as batches in memory
 * @param release frees the rows; it may run more than once
 */
public record Dataset(
    List<DataType> types, List<Source> sources, long rows, long bytes, Runnable release) {}
