package dev.skep.server.state;

/** How many of a job's map tasks, or of its reduce tasks, are done. */
public record PhaseProgress(int job, String name, int done, int total) {}
