/**
 * Hive's transactional tables, full ACID and insert-only: {@link dev.skep.tables.acid.AcidLayout}.
 * Their partitions are directories like any table's, so this builds on the directory layout.
 */
package dev.skep.tables.acid;
