package dev.skep.compiler.stage;

import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A choice that the planner made from estimates. Whatever follows from it waits for its stages.
 *
 * @param stages those that had not run when it was made
 * @param holds whether the choice is the same with the given statistics
 */
public record Assumption(
    Set<StageId> stages, Predicate<Function<StageId, StageStatistics>> holds) {}
