package dev.skep.compiler.stage;

/**
 * Names a stage by its place in the planner's walk. Once a stage may start, every later graph of
 * the statement has the same stage under this name.
 */
public record StageId(String path) {}
