/**
 * Apache Iceberg's layout: {@link dev.skep.tables.iceberg.IcebergLayout}. Iceberg's library keeps
 * the metadata, plans scans and commits; Skep's own readers and writers do the data. No class of
 * that library loads before a statement meets such a table.
 */
package dev.skep.tables.iceberg;
