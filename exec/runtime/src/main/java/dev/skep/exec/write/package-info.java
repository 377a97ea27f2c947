/**
 * Writes a task's rows as staged files, split by partition and bucket. Start at {@link
 * dev.skep.exec.write.FileSink}. Uses formats, storage, blocks and tasks.
 */
package dev.skep.exec.write;
