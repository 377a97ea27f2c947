/**
 * Finds an Iceberg table's current metadata, and replaces it atomically. A statement starts at
 * {@link dev.skep.tables.iceberg.catalog.IcebergTables}. Uses the catalog and storage.
 */
package dev.skep.tables.iceberg.catalog;
