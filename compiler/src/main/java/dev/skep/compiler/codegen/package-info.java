/**
 * Whole-stage code generation. {@link dev.skep.compiler.codegen.PipelineCompiler} turns a chain of
 * {@link dev.skep.compiler.codegen.PipelineOperator}s into the steps of a task, fusing each run of
 * streaming operators into one loop. Uses expressions, plans and the kernel runtime.
 */
package dev.skep.compiler.codegen;
