/**
 * Formats made of two parts, as in Hive: a {@link dev.skep.exec.format.record.Container} cuts a
 * file into byte records, and a {@link dev.skep.exec.format.record.SerDe} gives them columns. Start
 * at {@link dev.skep.exec.format.record.RecordFormat}. Uses formats, storage and vectors.
 */
package dev.skep.exec.format.record;
