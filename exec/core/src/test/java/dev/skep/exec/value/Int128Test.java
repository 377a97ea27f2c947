package dev.skep.exec.value;

import static org.junit.Assert.assertEquals;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.longs;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.junit.Test;

public class Int128Test {
  private static BigInteger of(long high, long low) {
    return Int128.toDecimal(high, low, 0).unscaledValue();
  }

  @Test
  public void carriesAndBorrowsAgreeWithBigInteger() {
    qt().withFixedSeed(1)
        .forAll(integers().all(), longs().all(), integers().all(), longs().all())
        .checkAssert(
            (aHigh, aLow, bHigh, bLow) -> {
              BigInteger a = of(aHigh, aLow);
              BigInteger b = of(bHigh, bLow);
              assertEquals(
                  a.add(b), of((long) aHigh + bHigh + Int128.carry(aLow, bLow), aLow + bLow));
              assertEquals(
                  a.subtract(b), of((long) aHigh - bHigh - Int128.borrow(aLow, bLow), aLow - bLow));
              assertEquals(a.compareTo(b), Int128.compare(aHigh, aLow, bHigh, bLow));
            });
  }

  @Test
  public void productsAgreeWithBigInteger() {
    qt().withFixedSeed(2)
        .forAll(integers().all(), longs().all(), integers().between(0, 9))
        .checkAssert(
            (high, low, exponent) -> {
              long factor = Int128.powerOfTen(exponent);
              assertEquals(
                  of(high, low).multiply(BigInteger.valueOf(factor)),
                  of(Int128.productHigh(high, low, factor), low * factor));
            });
  }

  @Test
  public void halvesOfADecimalGiveItBack() {
    qt().withFixedSeed(3)
        .forAll(longs().between(-3, 3), longs().all(), integers().between(0, 38))
        .checkAssert(
            (high, low, scale) -> {
              BigDecimal value = Int128.toDecimal(high, low, scale);
              assertEquals(value, Int128.toDecimal(Int128.high(value), Int128.low(value), scale));
            });
  }
}
