/**
 * A statement's physical plan as a value: a {@link dev.skep.compiler.stage.StageGraph}, which holds
 * no rows, code or threads. The planner package makes it and the scheduler package runs it. Uses
 * plans, physical operators and the job model.
 */
package dev.skep.compiler.stage;
