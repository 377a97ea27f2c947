package dev.skep.tables.iceberg.read;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the files of one partition have in common in one scan.
 *
 * @param hash Hive's PARTITION__HASH
 * @param constants by id, the boxed values of the fields that the spec takes as they are
 */
record FilePartition(
    int specId, long hash, long snapshotId, Map<Integer, @Nullable Object> constants)
    implements Serializable {}
