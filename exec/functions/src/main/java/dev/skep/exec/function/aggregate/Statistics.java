package dev.skep.exec.function.aggregate;

import static dev.skep.exec.type.PrimitiveType.BIGINT;
import static dev.skep.exec.type.PrimitiveType.DOUBLE;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.Combiner;
import dev.skep.exec.function.declare.Aggregating;
import dev.skep.exec.function.declare.Aggregation;
import dev.skep.exec.function.declare.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Variances, covariances and linear regression. A pair with a NULL in it is left out. */
public final class Statistics {
  private Statistics() {}

  @Aggregating(
      name = {"var_pop", "variance"},
      doc = "The variance of a population.",
      example = "var_pop(x) = 2.25",
      combiner = Combiner.POPULATION_VARIANCE)
  public static Aggregation variance(Signature call) {
    return of(call.expect(1), 1, m -> m.xx / m.count);
  }

  @Aggregating(
      name = "var_samp",
      doc = "The variance of a sample.",
      example = "var_samp(x) = 3.0",
      combiner = Combiner.SAMPLE_VARIANCE)
  public static Aggregation sampleVariance(Signature call) {
    return of(call.expect(1), 2, m -> m.xx / (m.count - 1));
  }

  @Aggregating(
      name = {"stddev_pop", "stddev", "std"},
      doc = "The standard deviation of a population.",
      example = "stddev_pop(x) = 1.5",
      combiner = Combiner.POPULATION_DEVIATION)
  public static Aggregation deviation(Signature call) {
    return of(call.expect(1), 1, m -> Math.sqrt(m.xx / m.count));
  }

  @Aggregating(
      name = "stddev_samp",
      doc = "The standard deviation of a sample.",
      example = "stddev_samp(x) = 1.7320508075688772",
      combiner = Combiner.SAMPLE_DEVIATION)
  public static Aggregation sampleDeviation(Signature call) {
    return of(call.expect(1), 2, m -> Math.sqrt(m.xx / (m.count - 1)));
  }

  @Aggregating(
      name = "covar_pop",
      doc = "The covariance of a population of pairs.",
      example = "covar_pop(2 * x, x) = 4.5")
  public static Aggregation covariance(Signature call) {
    return of(call.expect(2), 1, m -> m.xy / m.count);
  }

  @Aggregating(
      name = "covar_samp",
      doc = "The covariance of a sample of pairs.",
      example = "covar_samp(2 * x, x) = 6.0")
  public static Aggregation sampleCovariance(Signature call) {
    return of(call.expect(2), 2, m -> m.xy / (m.count - 1));
  }

  @Aggregating(
      name = "corr",
      doc = "Pearson's correlation coefficient.",
      example = "corr(-x, x) = -1.0")
  public static Aggregation correlation(Signature call) {
    return of(
        call.expect(2),
        2,
        m -> m.xx == 0 || m.yy == 0 ? null : m.xy / Math.sqrt(m.yy) / Math.sqrt(m.xx));
  }

  @Aggregating(name = "regr_count", doc = "The number of pairs.", example = "regr_count(1, x) = 4")
  public static Aggregation count(Signature call) {
    return new Aggregation(
        call.expect(2).takesAll(DOUBLE).returns(BIGINT),
        Moments.PARTIAL,
        site -> new Moments(m -> (long) m.count));
  }

  @Aggregating(
      name = "regr_avgx",
      doc = "The mean of b over the pairs.",
      example = "regr_avgx(2 * x, x) = 2.5")
  public static Aggregation meanX(Signature call) {
    return mean(call, 1);
  }

  @Aggregating(
      name = "regr_avgy",
      doc = "The mean of a over the pairs.",
      example = "regr_avgy(2 * x, x) = 5.0")
  public static Aggregation meanY(Signature call) {
    return mean(call, 0);
  }

  @Aggregating(
      name = "regr_slope",
      doc = "The slope of the line that best predicts a from b.",
      example = "regr_slope(2 * x + 1, x) = 2.0")
  public static Aggregation slope(Signature call) {
    return of(call.expect(2), 2, m -> m.xx == 0 ? null : m.xy / m.xx);
  }

  @Aggregating(
      name = "regr_intercept",
      doc = "The value at 0 of the line that best predicts a from b.",
      example = "regr_intercept(2 * x + 1, x) = 1.0")
  public static Aggregation intercept(Signature call) {
    return of(call.expect(2), 2, m -> m.xx == 0 ? null : m.meanY() - m.xy / m.xx * m.meanX());
  }

  @Aggregating(
      name = "regr_r2",
      doc = "The share of a's variance that the line explains.",
      example = "regr_r2(2 * x, x) = 1.0")
  public static Aggregation determination(Signature call) {
    return of(call.expect(2), 2, m -> m.xx == 0 ? null : m.yy == 0 ? 1 : m.xy * m.xy / m.yy / m.xx);
  }

  @Aggregating(
      name = "regr_sxx",
      doc = "The sum of b's squared deviations.",
      example = "regr_sxx(2 * x, x) = 9.0")
  public static Aggregation squaresOfX(Signature call) {
    return of(call.expect(2), 1, m -> m.xx);
  }

  @Aggregating(
      name = "regr_syy",
      doc = "The sum of a's squared deviations.",
      example = "regr_syy(2 * x, x) = 36.0")
  public static Aggregation squaresOfY(Signature call) {
    return of(call.expect(2), 1, m -> m.yy);
  }

  @Aggregating(
      name = "regr_sxy",
      doc = "The sum of the products of a's and b's deviations.",
      example = "regr_sxy(2 * x, x) = 18.0")
  public static Aggregation products(Signature call) {
    return of(call.expect(2), 1, m -> m.xy);
  }

  private static Aggregation of(
      Signature call, int leastCount, Function<Moments, @Nullable Double> statistic) {
    Function<Moments, @Nullable Object> guarded =
        m -> m.count < leastCount ? null : statistic.apply(m);
    return new Aggregation(
        call.takesAll(DOUBLE).returns(DOUBLE), Moments.PARTIAL, site -> new Moments(guarded));
  }

  /** The avg of one argument, with avg's type, over the rows in which the other is known. */
  private static Aggregation mean(Signature call, int argument) {
    Aggregation average =
        Totals.average(
            Signature.of(
                call.name(), List.of(call.expect(2).arguments().get(argument)), call.settings()));
    return new Aggregation(
        call.takes(argument, average.signature().type(0)).returns(average.signature().resultType()),
        average.partialType(),
        site -> new OfPairs(average.accumulators().apply(site), argument));
  }

  private record OfPairs(Accumulator inner, int argument) implements Accumulator {
    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments[1 - argument] != null) {
        inner.add(Arrays.copyOfRange(arguments, argument, argument + 1));
      }
    }

    @Override
    public void merge(@Nullable Object partial) {
      inner.merge(partial);
    }

    @Override
    public @Nullable Object partial() {
      return inner.partial();
    }

    @Override
    public @Nullable Object result() {
      return inner.result();
    }
  }
}
