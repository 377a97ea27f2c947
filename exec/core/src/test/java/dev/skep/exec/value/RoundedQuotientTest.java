package dev.skep.exec.value;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.Test;

public class RoundedQuotientTest {
  private final RoundedQuotient quotient = new RoundedQuotient();

  @Test
  public void agreesWithBigDecimalAndDeclinesOnlyWhatIsTooWide() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200_000; trial++) {
      BigInteger dividend = number(random, 126);
      long divisor = random.nextInt(4) == 0 ? 1 : number(random, 63).longValue();
      int shift = random.nextBoolean() ? 0 : random.nextInt(60) - 20;
      int precision = random.nextBoolean() ? 38 : 1 + random.nextInt(38);
      boolean computed =
          quotient.compute(
              dividend.shiftRight(64).longValue(), dividend.longValue(), shift, divisor, precision);
      BigInteger over = dividend.multiply(BigInteger.TEN.pow(Math.max(0, shift)));
      BigInteger under =
          BigInteger.valueOf(divisor).multiply(BigInteger.TEN.pow(Math.max(0, -shift)));
      if (divisor == 0 || over.abs().bitLength() > 127 || under.abs().bitLength() > 63) {
        assertFalse(computed);
        continue;
      }
      BigDecimal expected =
          new BigDecimal(over).divide(new BigDecimal(under), 0, RoundingMode.HALF_UP);
      assertEquals(over + " / " + under, expected.precision() <= precision, computed);
      if (computed) {
        assertEquals(expected, Int128.toDecimal(quotient.high, quotient.low, 0));
      }
    }
  }

  @Test
  public void roundsHalvesAwayFromZero() {
    assertTrue(quotient.compute(-1, -25, -1, 1, 1));
    assertEquals(-3, quotient.low);
    assertFalse(quotient.compute(0, 95, -1, 1, 1));
    assertFalse(quotient.compute(0, 1, 0, Long.MIN_VALUE, 38));
  }

  /** Half of them lie beside a power of two, where carries and guessed digits go wrong. */
  private static BigInteger number(Random random, int mostBits) {
    int bits = random.nextInt(mostBits + 1);
    BigInteger size =
        random.nextBoolean()
            ? new BigInteger(bits, random)
            : BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.valueOf(1L + random.nextInt(3)));
    return random.nextBoolean() ? size : size.negate();
  }
}
