/**
 * What Parquet and ORC share: dividing a file among splits, skipping by statistics, late decoding,
 * codecs, calendars, changes of type, and a writer's memory. Start at {@link
 * dev.skep.exec.format.columnar.ColumnarFormat}. Uses formats, storage and casts.
 */
package dev.skep.exec.format.columnar;
