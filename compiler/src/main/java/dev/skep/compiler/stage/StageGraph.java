package dev.skep.compiler.stage;

import java.util.List;

/**
 * All the stages that a statement takes if its assumptions hold.
 *
 * @param stages each after those it depends on, in the order in which one thread would run them
 * @param assumptions the choices that rest on estimates of stages which have yet to run
 */
public record StageGraph(List<Stage> stages, List<Assumption> assumptions) {}
