package dev.skep.compiler.stage;

import dev.skep.compiler.codegen.Pipeline;
import dev.skep.compiler.codegen.PipelineOperator;
import dev.skep.exec.job.RowsSource;
import dev.skep.exec.job.Source;
import dev.skep.exec.shuffle.Partitioner;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a plan that has not run yet: the open end of a job, to which operators are added
 * until one needs its rows distributed otherwise.
 */
sealed interface Fragment {
  Distribution distribution();

  Fragment then(PipelineOperator operator);

  Fragment distributed(Distribution distribution);

  /**
   * One map pipeline.
   *
   * @param title what it reads, for EXPLAIN
   * @param stored the dataset that the sources belong to, if they are not a table's
   */
  record Branch(String title, List<Source> sources, @Nullable Stored stored, Pipeline pipeline) {
    Branch then(PipelineOperator operator) {
      return new Branch(title, sources, stored, pipeline.then(operator));
    }
  }

  /** Map pipelines, several for a union. */
  record Maps(List<Branch> branches, Distribution distribution) implements Fragment {
    static Maps of(Branch branch) {
      return new Maps(List.of(branch), Distribution.ARBITRARY);
    }

    static Maps of(Rows rows) {
      Source source = new RowsSource(Column.types(rows.output()), rows.rows());
      return of(new Branch(rows.describe(), List.of(source), null, Pipeline.of(rows.output())));
    }

    @Override
    public Maps then(PipelineOperator operator) {
      return new Maps(
          branches.stream().map(branch -> branch.then(operator)).toList(), distribution);
    }

    @Override
    public Maps distributed(Distribution distribution) {
      return new Maps(branches, distribution);
    }

    long weight() {
      long weight = 0;
      for (Branch branch : branches) {
        Stored stored = branch.stored();
        weight +=
            stored != null
                ? stored.dataset().bytes()
                : branch.sources().stream().mapToLong(Source::weight).sum();
      }
      return weight;
    }
  }

  /** The map side of one of a shuffle's inputs. */
  record Feed(Maps maps, List<Column> columns, Partitioner partitioner, String description) {}

  /**
   * A shuffle and its reduce pipeline. With two feeds it is a join: the first is built, and the
   * pipeline starts with the probe.
   *
   * @param tasks as in {@link Reduce}
   */
  record Shuffled(
      List<Feed> feeds,
      int tasks,
      long estimatedBytes,
      Pipeline pipeline,
      Distribution distribution)
      implements Fragment {
    @Override
    public Shuffled then(PipelineOperator operator) {
      return new Shuffled(feeds, tasks, estimatedBytes, pipeline.then(operator), distribution);
    }

    @Override
    public Shuffled distributed(Distribution distribution) {
      return new Shuffled(feeds, tasks, estimatedBytes, pipeline, distribution);
    }
  }
}
