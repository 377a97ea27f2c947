package dev.skep.exec.write;

import java.io.Serializable;

/**
 * A finished file that waits for the commit.
 *
 * @param sink the {@link FileSink#id} that wrote it
 */
public record StagedFile(
    int sink, PartitionBucket destination, int task, String path, long rows, long bytes)
    implements WrittenRows, Serializable {}
