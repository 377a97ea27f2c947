package dev.skep.compiler.codegen;

/** An operator that holds no rows back, and so is fused into its pipeline's loop. */
public sealed interface StreamingOperator extends PipelineOperator
    permits FilterOperator, ProjectOperator, ExpandOperator, GenerateOperator, ProbeOperator {
  /**
   * Generates the code for one input row. Runs {@code downstream} exactly once, at the point where
   * an output row is ready, to generate the code of the operators that follow.
   */
  void consume(Row row, Runnable downstream);

  /** Whether one row can change what becomes of the others, or must be seen for its own sake. */
  default boolean observesRows() {
    return true;
  }
}
