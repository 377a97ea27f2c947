package dev.skep.compiler.stage.planner;

import dev.skep.compiler.codegen.BatchOperator;
import dev.skep.compiler.codegen.PipelineOperator;
import dev.skep.exec.operator.LimitStep;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.operator.SortStep;
import dev.skep.exec.operator.TableFunctionStep;
import dev.skep.exec.operator.TopNStep;
import dev.skep.exec.operator.TransformStep;
import dev.skep.exec.operator.WindowStep;
import dev.skep.exec.task.Step;
import dev.skep.exec.type.Field;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Generate;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.SortKey;
import dev.skep.semantic.plan.TopN;
import dev.skep.semantic.plan.Transform;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The operators that are not generated, as links of a pipeline. */
final class BatchOperators {
  private BatchOperators() {}

  record Sorting(List<SortKey> keys) implements BatchOperator {
    @Override
    public Set<Column> needs(Set<Column> output) {
      return PipelineOperator.passedAndUsed(output, List.of(), columns(keys));
    }

    @Override
    public Step step(List<Column> input, Step next) {
      return new SortStep(Column.types(input), order(keys, input), next);
    }

    @Override
    public String describe() {
      return "Sort " + keys;
    }
  }

  /** With {@code partial}, only thins the rows out ahead of a shuffle. */
  record Top(TopN top, boolean partial) implements BatchOperator {
    @Override
    public Set<Column> needs(Set<Column> output) {
      return PipelineOperator.passedAndUsed(
          output, List.of(), Operator.concat(top.partitionBy(), columns(top.keys())));
    }

    @Override
    public Step step(List<Column> input, Step next) {
      return new TopNStep(
          Column.types(input),
          Exchanges.places(top.partitionBy(), input),
          order(top.keys(), input),
          top.count(),
          top.withTies(),
          partial,
          next);
    }

    @Override
    public String describe() {
      return (partial ? "Partial" : "") + top.describe();
    }
  }

  record Limiting(long offset, long count) implements BatchOperator {
    @Override
    public Set<Column> needs(Set<Column> output) {
      return output;
    }

    @Override
    public Step step(List<Column> input, Step next) {
      return new LimitStep(offset, count, next);
    }

    @Override
    public String describe() {
      return "Limit " + count + (offset == 0 ? "" : " offset " + offset);
    }
  }

  /** The {@code arguments} are each call's, computed as columns. */
  record Windowing(Window window, List<List<Column>> arguments) implements BatchOperator {
    @Override
    public Set<Column> needs(Set<Column> output) {
      List<Column> used =
          Stream.concat(
                  Stream.of(window.partitionBy(), columns(window.orderBy())), arguments.stream())
              .flatMap(List::stream)
              .toList();
      return PipelineOperator.passedAndUsed(output, output(List.of()), used);
    }

    @Override
    public List<Column> output(List<Column> input) {
      return Operator.concat(input, window.calls().stream().map(WindowCall::column).toList());
    }

    @Override
    public Step step(List<Column> input, Step next) {
      List<WindowStep.Call> calls = new ArrayList<>();
      for (WindowCall call : window.calls()) {
        calls.add(
            new WindowStep.Call(
                call.function(),
                Exchanges.places(arguments.get(calls.size()), input),
                Literal.constantsAmong(call.arguments()),
                call.column().type(),
                call.frame(),
                call.ignoreNulls()));
      }
      return new WindowStep(
          Column.types(input),
          Exchanges.places(window.partitionBy(), input),
          order(window.orderBy(), input),
          calls,
          next);
    }

    @Override
    public String describe() {
      return window.describe();
    }
  }

  /** A table function that cannot be fused; its {@code arguments} are computed as columns. */
  record Generating(Generate generate, List<Column> arguments) implements BatchOperator {
    @Override
    public Set<Column> needs(Set<Column> output) {
      return PipelineOperator.passedAndUsed(output, generate.generated(), arguments);
    }

    @Override
    public List<Column> output(List<Column> input) {
      return Operator.concat(input, generate.generated());
    }

    @Override
    public Step step(List<Column> input, Step next) {
      return new TableFunctionStep(
          Column.types(input),
          generate.function(),
          Exchanges.places(arguments, input),
          Literal.constantsAmong(generate.arguments()),
          generate.outer(),
          next);
    }

    @Override
    public String describe() {
      return generate.describe();
    }
  }

  record Script(Transform transform) implements BatchOperator {
    @Override
    public Set<Column> needs(Set<Column> output) {
      return new LinkedHashSet<>(transform.arguments());
    }

    @Override
    public List<Column> input(Set<Column> needed) {
      return transform.arguments();
    }

    @Override
    public List<Column> output(List<Column> input) {
      return transform.output();
    }

    @Override
    public Step step(List<Column> input, Step next) {
      List<Field> fields =
          transform.output().stream()
              .map(column -> new Field(column.name(), column.type()))
              .toList();
      return new TransformStep(
          transform.command(),
          Column.types(input),
          transform.inputFormat(),
          fields,
          transform.outputFormat(),
          next);
    }

    @Override
    public String describe() {
      return transform.describe();
    }
  }

  private static List<Column> columns(List<SortKey> keys) {
    return keys.stream().map(SortKey::column).toList();
  }

  private static List<SortColumn> order(List<SortKey> keys, List<Column> input) {
    return keys.stream()
        .map(key -> new SortColumn(input.indexOf(key.column()), key.ascending(), key.nullsFirst()))
        .toList();
  }
}
