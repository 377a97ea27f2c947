package dev.skep.compiler.codegen;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.kernel.ColumnsStep;
import dev.skep.exec.kernel.KernelOutput;
import dev.skep.exec.kernel.KernelStep;
import dev.skep.exec.kernel.MeterStep;
import dev.skep.exec.kernel.RuntimeFilter;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.Step;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Turns a chain of operators into a task's steps. Each run of streaming operators becomes one
 * kernel. A kernel that is too long for HotSpot is cut in two at an operator, and a single operator
 * that is too long is split into methods.
 */
public final class PipelineCompiler {
  /** Characters of source: a longer method is not worth trying, and a split one is surely short. */
  private static final int MAX_FUSED_LENGTH = 30_000;

  private static final int SPLIT_LENGTH = 4000;
  private static final int UNFUSED_LENGTH = 300;

  private final KernelCache kernels;
  private final Settings settings;
  private final Warnings warnings;
  private final Consumer<String> sources;

  /** Each kernel's source is shown to {@code sources}, last kernel first. */
  public PipelineCompiler(
      KernelCache kernels, Settings settings, Warnings warnings, Consumer<String> sources) {
    this.kernels = kernels;
    this.settings = settings;
    this.warnings = warnings;
    this.sources = sources;
  }

  /**
   * The first step of a pipeline.
   *
   * @param last takes batches of the {@code output} columns
   * @param firstMeter where each operator is to be measured on its own, the number of the point
   *     before the first; the points after each operator follow. Otherwise -1.
   */
  public Step compile(Pipeline pipeline, List<Column> output, Step last, int firstMeter) {
    return new Chain(pipeline.operators(), output, last, firstMeter)
        .from(0, pipeline.input(), pipeline.filters());
  }

  private final class Chain {
    private final List<PipelineOperator> operators;
    private final List<Column> output;
    private final Step last;
    private final int firstMeter;
    private final boolean fused = settings.get(CodegenSettings.FUSED);

    /** The columns needed before each operator, and after the last. */
    private final List<Set<Column>> needed = new ArrayList<>();

    Chain(List<PipelineOperator> operators, List<Column> output, Step last, int firstMeter) {
      this.operators = operators;
      this.output = output;
      this.last = last;
      this.firstMeter = firstMeter;
      needed.add(new LinkedHashSet<>(output));
      for (int i = operators.size() - 1; i >= 0; i--) {
        needed.add(0, operators.get(i).needs(needed.get(0)));
      }
    }

    /** The steps from an operator on, for batches of the given columns. */
    Step from(int start, List<Column> input, List<RuntimeFilter> filters) {
      int end = start;
      int most = fused && firstMeter < 0 ? operators.size() : Math.min(operators.size(), start + 1);
      while (end < most && operators.get(end) instanceof StreamingOperator) {
        end++;
      }
      Step step = run(start, end, end < most || end == operators.size(), input, filters);
      return firstMeter < 0 ? step : new MeterStep(firstMeter + start, step);
    }

    /**
     * A run of streaming operators and all that follows.
     *
     * @param whole whether the run goes right into the operator that ends it, or the task's end
     */
    private Step run(
        int start, int end, boolean whole, List<Column> input, List<RuntimeFilter> filters) {
      PipelineOperator following = whole && end < operators.size() ? operators.get(end) : null;
      List<Assignment> computed =
          following instanceof GroupOperator group ? group.computed() : List.of();
      List<Column> columns;
      Supplier<Step> next;
      if (following instanceof GroupOperator group) {
        columns = group.input();
        next = () -> group.step(from(end + 1, group.output(), List.of()));
      } else if (following instanceof BatchOperator batch) {
        columns = batch.input(needed.get(end));
        next = () -> batch.step(columns, from(end + 1, batch.output(columns), List.of()));
      } else if (whole && (firstMeter < 0 || start == end)) {
        columns = output;
        next = () -> last;
      } else {
        columns = List.copyOf(needed.get(end));
        next = () -> from(end, columns, List.of());
      }
      Optional<List<Integer>> picked =
          filters.isEmpty() ? picked(start, end, input, columns) : Optional.empty();
      if (picked.isPresent()) {
        return picked.get().equals(IntStream.range(0, input.size()).boxed().toList())
            ? next.get()
            : new ColumnsStep(picked.get(), next.get());
      }
      return kernel(
          start,
          end,
          input,
          filters,
          (row, terminal) -> {
            computed.forEach(each -> row.define(each.column(), each.value()));
            return CollectRows.consume(row, terminal, columns);
          },
          next,
          end > start + (computed.isEmpty() ? 1 : 0));
    }

    /** The places of the columns in the input, if the run does no more than rename them. */
    private Optional<List<Integer>> picked(
        int start, int end, List<Column> input, List<Column> columns) {
      Map<Expression, Integer> places = new HashMap<>();
      IntStream.range(0, input.size()).forEach(i -> places.put(input.get(i), i));
      for (PipelineOperator operator : operators.subList(start, end)) {
        if (!(operator instanceof ProjectOperator project)) {
          return Optional.empty();
        }
        project
            .assignments()
            .forEach(assignment -> places.put(assignment.column(), places.get(assignment.value())));
      }
      List<Integer> picked = columns.stream().map(places::get).filter(Objects::nonNull).toList();
      return picked.size() == columns.size() ? Optional.of(picked) : Optional.empty();
    }

    private Step kernel(
        int start,
        int end,
        List<Column> input,
        List<RuntimeFilter> filters,
        BiFunction<Row, String, KernelOutput.Factory> terminal,
        Supplier<Step> next,
        boolean divisible) {
      Set<Column> used = new HashSet<>();
      needed.subList(start, end + 1).forEach(used::addAll);
      List<StreamingOperator> streaming =
          operators.subList(start, end).stream().map(StreamingOperator.class::cast).toList();
      KernelGenerator generator = new KernelGenerator(input, streaming, used, terminal);
      int splitLength = fused ? SPLIT_LENGTH : UNFUSED_LENGTH;
      try {
        Optional<Step> step =
            fused ? build(generator.generate(0), filters, next) : Optional.empty();
        if (step.isPresent()) {
          return step.get();
        } else if (divisible) {
          return run(start, (start + end + 1) / 2, false, input, filters);
        }
      } catch (JavaCompiler.Failure failure) {
        if (!settings.get(CodegenSettings.FALLBACK)) {
          throw broken(failure);
        }
        warnings.merge(
            new Warning(
                "code generation fell back to unfused code",
                1,
                String.valueOf(failure.getMessage())));
        splitLength = UNFUSED_LENGTH;
      }
      try {
        return build(generator.generate(splitLength), filters, next).orElseThrow();
      } catch (JavaCompiler.Failure failure) {
        throw broken(failure);
      }
    }

    /** Empty if the draft is not split and should be. */
    private Optional<Step> build(
        KernelGenerator.Draft draft, List<RuntimeFilter> filters, Supplier<Step> next)
        throws JavaCompiler.Failure {
      ClassSource source = draft.source();
      if (!source.isSplit() && source.longestMethod() > MAX_FUSED_LENGTH) {
        return Optional.empty();
      }
      String text = source.render();
      JavaCompiler.Result result = kernels.compile(text);
      if (!source.isSplit() && !result.jitCompilable()) {
        return Optional.empty();
      }
      Step step =
          new KernelStep(
              result.compiled(),
              List.copyOf(source.resources()),
              filters,
              draft.terminal(),
              next.get());
      sources.accept(text);
      return Optional.of(step);
    }

    private static SkepException broken(JavaCompiler.Failure failure) {
      return ErrorCode.INTERNAL
          .raise("generated code did not compile: " + failure.getMessage())
          .causedBy(failure);
    }
  }
}
