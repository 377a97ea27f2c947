package dev.skep.compiler.stage;

import dev.skep.exec.format.TableSplit;
import dev.skep.exec.input.TableSource;
import dev.skep.exec.job.RowsSource;
import dev.skep.exec.job.Source;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Rows;
import dev.skep.semantic.plan.Scan;
import java.util.List;
import java.util.function.ToIntFunction;

/** Where a vertex's rows come from. */
public sealed interface VertexInput {
  List<Column> columns();

  /** The work of reading it, in the unit of {@link Source#weight}. */
  Size weight();

  /** One line for EXPLAIN, given each stage's job number. */
  String describe(ToIntFunction<StageId> numbers);

  /** A table's files. The {@code reading} has no join filters; those are the vertex's. */
  record TableScan(Scan scan, TableSource.Reading reading, List<TableSplit> splits, Size weight)
      implements VertexInput {
    @Override
    public List<Column> columns() {
      return scan.output();
    }

    @Override
    public String describe(ToIntFunction<StageId> numbers) {
      return scan.describe();
    }
  }

  /** Rows that are written out in the plan. */
  record ConstantRows(Rows rows) implements VertexInput {
    public Source source() {
      return new RowsSource(Column.types(rows.output()), rows.rows());
    }

    @Override
    public List<Column> columns() {
      return rows.output();
    }

    @Override
    public Size weight() {
      return Size.of(source().weight());
    }

    @Override
    public String describe(ToIntFunction<StageId> numbers) {
      return rows.describe();
    }
  }

  /** The rows that an earlier stage materialized, in the order of its tasks. */
  record StageRead(StageId stage, List<Column> columns) implements VertexInput {
    @Override
    public Size weight() {
      return new Size(0, List.of(stage));
    }

    @Override
    public String describe(ToIntFunction<StageId> numbers) {
      return "Read job " + numbers.applyAsInt(stage);
    }
  }

  /** The last input of the stage's own {@link Shuffle}; the weight is that of all its inputs. */
  record ShuffleRead(List<Column> columns, Size weight) implements VertexInput {
    @Override
    public String describe(ToIntFunction<StageId> numbers) {
      return "Read shuffle";
    }
  }
}
