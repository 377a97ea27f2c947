package dev.skep.semantic.plan;

import java.util.List;

/**
 * A statement's operator DAG: a tree for each destination and for each shared input.
 *
 * @param shared each may read those before it
 */
public record QueryPlan(List<SharedPlan> shared, List<Sink> sinks) {}
