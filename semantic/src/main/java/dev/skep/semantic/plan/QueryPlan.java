package dev.skep.semantic.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A statement's operator DAG: a tree for each destination and for each shared input.
 *
 * @param shared each may read those before it
 */
public record QueryPlan(List<SharedPlan> shared, List<Sink> sinks) {
  /** Without those in subqueries that are not joins yet. */
  public List<Scan> scans() {
    List<Scan> scans = new ArrayList<>();
    Stream.concat(shared.stream().map(SharedPlan::plan), sinks.stream().map(Sink::input))
        .forEach(
            root ->
                root.forEach(
                    operator -> {
                      if (operator instanceof Scan scan) {
                        scans.add(scan);
                      }
                    }));
    return scans;
  }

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
