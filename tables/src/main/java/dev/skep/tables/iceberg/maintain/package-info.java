/**
 * Commands that look after an Iceberg table: its branches and tags, going back, expiring snapshots,
 * deleting orphans, compacting, and taking over a Hive table's files. Uses the catalogs and
 * commits.
 */
package dev.skep.tables.iceberg.maintain;
