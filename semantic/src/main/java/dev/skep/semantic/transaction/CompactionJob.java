package dev.skep.semantic.transaction;

import dev.skep.semantic.catalog.TableName;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@link CompactionQueue}.
 *
 * @param partition its name; null if the table has none
 * @param highestWriteId the last write that it takes in; 0 until it starts
 */
public record CompactionJob(
    long id,
    TableName table,
    @Nullable String partition,
    CompactionKind kind,
    long highestWriteId) {}
