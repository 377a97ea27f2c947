/**
 * Cuts a task's output into blocks: {@link dev.skep.exec.shuffle.ShuffleStep} for the reduce tasks,
 * {@link dev.skep.exec.shuffle.StoreStep} for later jobs, and partitions on disk for operators that
 * spill. Uses tasks, hashes, blocks and the operators' row order.
 */
package dev.skep.exec.shuffle;
