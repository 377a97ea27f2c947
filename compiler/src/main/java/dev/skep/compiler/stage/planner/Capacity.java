package dev.skep.compiler.stage.planner;

/**
 * What the planner knows of where the stages will run.
 *
 * @param distributed jobs may go to a cluster, where each costs seconds and each task loads its own
 *     broadcasts
 * @param memoryBytes the memory budget of this process
 */
public record Capacity(boolean distributed, long memoryBytes) {}
