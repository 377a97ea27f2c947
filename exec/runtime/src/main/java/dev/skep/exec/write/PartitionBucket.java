package dev.skep.exec.write;

import java.io.Serializable;
import java.util.List;

/**
 * Which rows belong in one file.
 *
 * @param partitionValues the dynamic partition columns as text, empty for NULL
 * @param bucket 0 in a table without buckets
 */
public record PartitionBucket(List<String> partitionValues, int bucket) implements Serializable {}
