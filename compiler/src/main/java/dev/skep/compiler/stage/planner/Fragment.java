package dev.skep.compiler.stage.planner;

import dev.skep.compiler.codegen.PipelineOperator;
import dev.skep.compiler.stage.JoinFilter;
import dev.skep.compiler.stage.Partitioning;
import dev.skep.compiler.stage.Shuffle;
import dev.skep.compiler.stage.Size;
import dev.skep.compiler.stage.Vertex;
import dev.skep.compiler.stage.VertexInput;
import dev.skep.compiler.stage.VertexOperator;
import dev.skep.compiler.stage.VertexOutput;
import dev.skep.compiler.stage.VertexOutput.ShuffleWrite;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stage that is still open. Operators are added to it until one needs its rows distributed
 * otherwise.
 */
sealed interface Fragment {
  Distribution distribution();

  Fragment distributed(Distribution distribution);

  /** Notes that what follows counts on each partition's rows being in one task. */
  default Fragment undivided() {
    return this;
  }

  Fragment then(VertexOperator operator);

  default Fragment then(PipelineOperator operator) {
    return then(new VertexOperator.Unary(operator));
  }

  /**
   * Notes that the rows so far are those of a logical operator, to set them beside its estimate.
   */
  Fragment giving(Operator node);

  /** The map vertices of the stage that ends in {@code output}. */
  List<Vertex> maps(VertexOutput output);

  /** The shuffle of that stage, if it has one. */
  @Nullable Shuffle shuffle(VertexOutput output);

  /** A vertex that has no output yet. */
  record OpenVertex(
      VertexInput input,
      List<JoinFilter> filters,
      List<VertexOperator> operators,
      Map<Integer, Operator> nodes) {
    OpenVertex(VertexInput input, List<JoinFilter> filters, List<VertexOperator> operators) {
      this(input, filters, operators, Map.of());
    }

    OpenVertex giving(Operator node) {
      Map<Integer, Operator> more = new HashMap<>(nodes);
      more.putIfAbsent(operators.size(), node);
      return new OpenVertex(input, filters, operators, more);
    }

    OpenVertex then(VertexOperator operator) {
      return new OpenVertex(input, filters, Operator.concat(operators, List.of(operator)), nodes);
    }

    Vertex into(VertexOutput output, Distribution distribution) {
      return new Vertex(input, filters, operators, nodes, output, !distribution.isSingle());
    }
  }

  /** Map vertices, several for a union. */
  record MapPhase(List<OpenVertex> vertices, Distribution distribution) implements Fragment {
    static MapPhase of(VertexInput input) {
      return of(input, RequiredProperties.NONE);
    }

    static MapPhase of(VertexInput input, RequiredProperties required) {
      OpenVertex vertex = new OpenVertex(input, required.filtersOn(input.columns()), List.of());
      return new MapPhase(List.of(vertex), Distribution.ARBITRARY);
    }

    Size weight() {
      return Size.sum(vertices.stream().map(vertex -> vertex.input().weight()).toList());
    }

    @Override
    public MapPhase distributed(Distribution distribution) {
      return new MapPhase(vertices, distribution);
    }

    @Override
    public MapPhase then(VertexOperator operator) {
      return new MapPhase(
          vertices.stream().map(vertex -> vertex.then(operator)).toList(), distribution);
    }

    @Override
    public MapPhase then(PipelineOperator operator) {
      return then(new VertexOperator.Unary(operator));
    }

    /** Each vertex of a union has only a part of the rows. */
    @Override
    public MapPhase giving(Operator node) {
      return vertices.size() == 1
          ? new MapPhase(List.of(vertices.get(0).giving(node)), distribution)
          : this;
    }

    @Override
    public List<Vertex> maps(VertexOutput output) {
      return vertices.stream().map(vertex -> vertex.into(output, distribution)).toList();
    }

    @Override
    public @Nullable Shuffle shuffle(VertexOutput output) {
      return null;
    }
  }

  /** The map side of one of a shuffle's inputs. */
  record ShuffleSide(MapPhase maps, List<Column> columns, Partitioning partitioning) {}

  /** A {@link Shuffle} whose reduce vertex is open. */
  record ReducePhase(
      List<ShuffleSide> sides,
      int tasks,
      OpenVertex reduce,
      Distribution distribution,
      boolean divisible)
      implements Fragment {
    ReducePhase divisible(boolean allowed) {
      return new ReducePhase(sides, tasks, reduce, distribution, allowed);
    }

    @Override
    public ReducePhase undivided() {
      return divisible(false);
    }

    @Override
    public ReducePhase distributed(Distribution distribution) {
      return new ReducePhase(sides, tasks, reduce, distribution, divisible);
    }

    @Override
    public ReducePhase then(VertexOperator operator) {
      return new ReducePhase(sides, tasks, reduce.then(operator), distribution, divisible);
    }

    @Override
    public ReducePhase giving(Operator node) {
      return new ReducePhase(sides, tasks, reduce.giving(node), distribution, divisible);
    }

    @Override
    public List<Vertex> maps(VertexOutput output) {
      return writes().stream()
          .flatMap(write -> sides.get(write.tag()).maps().maps(write).stream())
          .toList();
    }

    @Override
    public Shuffle shuffle(VertexOutput output) {
      return new Shuffle(writes(), reduce.into(output, distribution), tasks, divisible);
    }

    private List<ShuffleWrite> writes() {
      return IntStream.range(0, sides.size())
          .mapToObj(
              tag -> new ShuffleWrite(sides.get(tag).columns(), tag, sides.get(tag).partitioning()))
          .toList();
    }
  }
}
