/**
 * Batches as bytes, for the shuffle and for spilling. Start at {@link
 * dev.skep.exec.block.BatchCodec} and {@link dev.skep.exec.block.BatchBuffer}. Uses vectors and
 * tasks.
 */
package dev.skep.exec.block;
