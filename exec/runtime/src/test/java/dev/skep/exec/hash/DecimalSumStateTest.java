package dev.skep.exec.hash;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.type.DecimalType;
import dev.skep.exec.value.Int128;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.junit.Test;

public class DecimalSumStateTest {
  private static final DecimalType WIDEST = new DecimalType(38, 0);
  private static final BigDecimal LARGEST = BigDecimal.TEN.pow(38).subtract(BigDecimal.ONE);

  private static void add(long[] sum, BigDecimal value) {
    DecimalSumState.add(sum, 0, Int128.high(value), Int128.low(value));
  }

  @Test
  public void shortValuesCarryIntoTheHighWord() {
    long[] sum = new long[2];
    long value = -999_999_999_999_999_999L;
    IntStream.range(0, 100).forEach(i -> DecimalSumState.add(sum, 0, value));
    assertEquals(
        BigDecimal.valueOf(value).multiply(BigDecimal.valueOf(100)),
        Int128.toDecimal(sum[0], sum[1], 0));
    assertFalse(DecimalSumState.fits(sum[0], sum[1], new DecimalType(19, 0)));
    assertTrue(DecimalSumState.fits(sum[0], sum[1], new DecimalType(20, 0)));
  }

  @Test
  public void anOverflowOutlastsLaterValuesAndMerging() {
    long[] partial = new long[2];
    IntStream.range(0, 4).forEach(i -> add(partial, LARGEST));
    add(partial, LARGEST.negate());
    long[] merged = new long[2];
    add(merged, LARGEST);
    DecimalSumState.add(merged, 0, partial[0], partial[1]);
    assertFalse(DecimalSumState.fits(merged[0], merged[1], WIDEST));
  }
}
