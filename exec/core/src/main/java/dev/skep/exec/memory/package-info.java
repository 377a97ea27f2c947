/**
 * The process's one memory budget: {@link dev.skep.exec.memory.MemoryBudget}. Uses nothing else.
 */
package dev.skep.exec.memory;
