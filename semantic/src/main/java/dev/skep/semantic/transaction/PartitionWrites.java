package dev.skep.semantic.transaction;

import dev.skep.semantic.catalog.TableName;
import java.util.List;

/**
 * The partitions of one table that a transaction has written in one way.
 *
 * @param partitions their names, such as day=1/hour=2
 */
public record PartitionWrites(
    TableName table, long writeId, WriteKind kind, List<String> partitions) {}
