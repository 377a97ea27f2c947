/**
 * Plans the scans of an Iceberg table: which version a name means, which files a filter needs, and
 * how each of them is read. Start at {@link dev.skep.tables.iceberg.read.PlannedFiles}.
 */
package dev.skep.tables.iceberg.read;
