/**
 * Cuts an optimized plan into a graph of stages: {@link
 * dev.skep.compiler.stage.planner.StagePlanner}. It runs nothing and generates no code. Uses plans,
 * estimates, physical operators and the stage graph.
 */
package dev.skep.compiler.stage.planner;
