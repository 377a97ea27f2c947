package dev.skep.semantic.plan;

import java.util.List;

/**
 * A statement's operator DAG: a tree for each destination and for each shared input.
 *
 * @param shared each may read those before it
 */
public record QueryPlan(List<SharedPlan> shared, List<Sink> sinks) {
  /** The tables and directories that it writes, each once. */
  public List<Target.Stored> storedTargets() {
    return sinks.stream()
        .map(Sink::target)
        .filter(Target.Stored.class::isInstance)
        .map(Target.Stored.class::cast)
        .distinct()
        .toList();
  }
}
