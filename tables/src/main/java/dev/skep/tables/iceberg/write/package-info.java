/**
 * What tasks do to write an Iceberg table: {@link dev.skep.tables.iceberg.write.DataSink} and the
 * writers of deletes. Files get their final names at once, and count only when a snapshot lists
 * them. Uses the formats and Iceberg's library, but no catalog.
 */
package dev.skep.tables.iceberg.write;
