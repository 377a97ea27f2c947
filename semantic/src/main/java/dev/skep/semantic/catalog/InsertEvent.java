package dev.skep.semantic.catalog;

import java.util.List;

/**
 * New files in a table or partition, as a Metastore's listeners hear of them.
 *
 * @param partitionValues empty for a table without partitions
 * @param replace whether the files took the place of all that were there
 */
public record InsertEvent(
    TableName table, List<String> partitionValues, List<String> files, boolean replace) {}
