package dev.skep.compiler.stage.planner;

/**
 * What the planner knows of where the stages will run.
 *
 * @param distributed jobs may go to a cluster, where each costs seconds and each task loads its own
 *     broadcasts
 * @param pipes a stage whose size decides nothing passes its rows to the next without storing them,
 *     and the runner sizes reduce tasks from what the map tasks send
 * @param memoryBytes the memory budget of this process
 */
public record Capacity(boolean distributed, boolean pipes, long memoryBytes) {}
