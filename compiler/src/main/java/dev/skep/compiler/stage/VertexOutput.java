package dev.skep.compiler.stage;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Target;
import java.util.List;

/** Where a vertex's rows go. */
public sealed interface VertexOutput {
  List<Column> columns();

  /** One line for EXPLAIN. */
  String describe();

  /** To the stage's reduce vertex, as the input with this tag. */
  record ShuffleWrite(List<Column> columns, int tag, Partitioning partitioning)
      implements VertexOutput {
    @Override
    public String describe() {
      return "Shuffle " + partitioning.description();
    }
  }

  /** To every task that reads a {@link BuildSide}. */
  record BroadcastWrite(List<Column> columns) implements VertexOutput {
    @Override
    public String describe() {
      return "Hold " + columns;
    }
  }

  /** Kept for later stages, and measured. The {@code sampled} columns are sampled on the way. */
  record Materialize(List<Column> columns, List<Column> sampled) implements VertexOutput {
    @Override
    public String describe() {
      return "Store " + columns;
    }
  }

  /** Nowhere: the vertex reads a few pieces of its input and keeps only a sample of them. */
  record SampleKeys(List<Column> columns) implements VertexOutput {
    @Override
    public String describe() {
      return "Sample " + columns;
    }
  }

  /**
   * Into a table's or a directory's files.
   *
   * @param rewrittenBytes of the files that the tasks may have to read and write anew
   */
  record TargetWrite(List<Column> columns, Target.Stored target, long rewrittenBytes)
      implements VertexOutput {
    @Override
    public String describe() {
      String what = target instanceof Target.Changes ? target.describe() : "Write " + target.name();
      return what + " " + columns;
    }
  }

  /** To the user, as a query's result. */
  record ResultWrite(List<Column> columns) implements VertexOutput {
    @Override
    public String describe() {
      return "Store " + columns;
    }
  }
}
