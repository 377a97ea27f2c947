/**
 * Turns written files into Iceberg snapshots, with the checks for conflicts that each kind of write
 * needs. Start at {@link dev.skep.tables.iceberg.commit.IcebergWrites}. Uses the tasks' writers,
 * the planned files of scans, and Iceberg's catalogs.
 */
package dev.skep.tables.iceberg.commit;
