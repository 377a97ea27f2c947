package dev.skep.qtests.micro;

import dev.skep.exec.hash.DecimalSumState;
import dev.skep.exec.value.Int128;
import java.math.BigDecimal;
import org.openjdk.jmh.annotations.Benchmark;

/** Sums price * (1 - discount) * (1 + tax), in longs as generated code does, and in BigDecimal. */
public class DecimalBenchmark extends Microbenchmark {
  private final long[] prices = randomLongs(10_000_000);
  private final long[] discounts = randomLongs(11);
  private final long[] taxes = randomLongs(9);

  @Benchmark
  public long[] twoLongs() {
    long[] sum = new long[2];
    for (int row = 0; row < ROWS; row++) {
      long kept = 100 - discounts[row];
      long high = Math.multiplyHigh(prices[row], kept);
      long low = prices[row] * kept;
      long taxed = 100 + taxes[row];
      DecimalSumState.add(sum, 0, Int128.productHigh(high, low, taxed), low * taxed);
    }
    return sum;
  }

  @Benchmark
  public BigDecimal bigDecimal() {
    BigDecimal sum = BigDecimal.ZERO;
    for (int row = 0; row < ROWS; row++) {
      BigDecimal kept = BigDecimal.ONE.subtract(BigDecimal.valueOf(discounts[row], 2));
      BigDecimal taxed = BigDecimal.ONE.add(BigDecimal.valueOf(taxes[row], 2));
      sum = sum.add(BigDecimal.valueOf(prices[row], 2).multiply(kept).multiply(taxed));
    }
    return sum;
  }
}
