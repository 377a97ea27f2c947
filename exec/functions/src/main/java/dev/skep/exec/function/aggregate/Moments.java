package dev.skep.exec.function.aggregate;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The count, means and sums of products of deviations of (y, x) pairs, updated in the way that
 * stays accurate when the values are large and close. Of one argument, y is x.
 */
final class Moments implements Accumulator {
  static final DataType PARTIAL = new ArrayType(PrimitiveType.DOUBLE);

  private final Function<Moments, @Nullable Object> statistic;
  double count;
  private double sumX;
  private double sumY;
  double xx;
  double yy;
  double xy;

  Moments(Function<Moments, @Nullable Object> statistic) {
    this.statistic = statistic;
  }

  double meanX() {
    return sumX / count;
  }

  double meanY() {
    return sumY / count;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    if (arguments[0] instanceof Double y && arguments[arguments.length - 1] instanceof Double x) {
      include(1, x, y);
    }
  }

  @Override
  public void merge(@Nullable Object partial) {
    if (partial instanceof List<?> other && (Double) other.get(0) > 0) {
      include((Double) other.get(0), (Double) other.get(1), (Double) other.get(2));
      xx += (Double) other.get(3);
      yy += (Double) other.get(4);
      xy += (Double) other.get(5);
    }
  }

  private void include(double otherCount, double otherSumX, double otherSumY) {
    if (count > 0) {
      double gapX = count * otherSumX - otherCount * sumX;
      double gapY = count * otherSumY - otherCount * sumY;
      double weight = count * otherCount * (count + otherCount);
      xx += gapX * gapX / weight;
      yy += gapY * gapY / weight;
      xy += gapX * gapY / weight;
    }
    count += otherCount;
    sumX += otherSumX;
    sumY += otherSumY;
  }

  @Override
  public Object partial() {
    return List.of(count, sumX, sumY, xx, yy, xy);
  }

  @Override
  public @Nullable Object result() {
    return statistic.apply(this);
  }

  @Override
  public long sizeInBytes() {
    return 64;
  }
}
