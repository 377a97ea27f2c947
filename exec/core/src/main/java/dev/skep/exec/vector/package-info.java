/**
 * Column batches, the one currency between formats, generated code and blocking operators. Start at
 * {@link dev.skep.exec.vector.Batch}. Uses types and values.
 */
package dev.skep.exec.vector;
