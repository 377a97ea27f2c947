/**
 * The tasks' part in Hive's transactional tables: reading files without their deleted rows ({@link
 * dev.skep.exec.acid.AcidReading}) and writing events. Uses the formats and the file sinks.
 */
package dev.skep.exec.acid;
