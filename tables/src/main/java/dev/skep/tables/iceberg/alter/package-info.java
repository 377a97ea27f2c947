/**
 * ALTER TABLE for an Iceberg table: {@link dev.skep.tables.iceberg.alter.Redefinition} turns the
 * difference between two definitions into one commit. No data file changes.
 */
package dev.skep.tables.iceberg.alter;
