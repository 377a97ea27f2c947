package dev.skep.exec.function.math;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.declare.Scalar;

/**
 * Powers, roots and logarithms. Outside their domains they give NULL. StrictMath has the last
 * digits that Hive has on Java 8.
 */
public final class Powers {
  private static final int LARGEST_FACTORIAL = 20;

  private Powers() {}

  @Scalar(
      name = {"power", "pow"},
      doc = "a to the power of b.",
      example = "power(2, 10) = 1024.0",
      canFail = false)
  public static double power(double a, double b) {
    return StrictMath.pow(a, b);
  }

  @Scalar(
      name = "sqrt",
      doc = "The square root.",
      example = "sqrt(2.25) = 1.5",
      canFail = false,
      cost = Cost.LOW)
  public static double squareRoot(NullResult result, double a) {
    return a < 0 ? result.none() : Math.sqrt(a);
  }

  @Scalar(name = "cbrt", doc = "The cube root.", example = "cbrt(-27) = -3.0", canFail = false)
  public static double cubeRoot(double a) {
    return Math.cbrt(a);
  }

  @Scalar(
      name = "e",
      doc = "Euler's number.",
      example = "e() = 2.718281828459045",
      canFail = false,
      cost = Cost.LOW)
  public static double euler() {
    return Math.E;
  }

  @Scalar(name = "exp", doc = "e to the power of a.", example = "exp(0) = 1.0", canFail = false)
  public static double exponential(double a) {
    return StrictMath.exp(a);
  }

  @Scalar(name = "ln", doc = "The natural logarithm.", example = "ln(e()) = 1.0", canFail = false)
  public static double naturalLog(NullResult result, double a) {
    return a <= 0 ? result.none() : StrictMath.log(a);
  }

  @Scalar(
      name = "log",
      doc = "The logarithm of b to base a, which is above 1; of one argument, the natural one.",
      example = "log(2, 8) = 3.0",
      canFail = false)
  public static double log(NullResult result, double base, double a) {
    return base <= 1 ? result.none() : naturalLog(result, a) / StrictMath.log(base);
  }

  public static double log(NullResult result, double a) {
    return naturalLog(result, a);
  }

  @Scalar(
      name = "log2",
      doc = "The logarithm to base 2.",
      example = "log2(8) = 3.0",
      canFail = false)
  public static double log2(NullResult result, double a) {
    return log(result, 2, a);
  }

  @Scalar(
      name = "log10",
      doc = "The logarithm to base 10.",
      example = "log10(100) = 2.0",
      canFail = false)
  public static double log10(NullResult result, double a) {
    return a <= 0 ? result.none() : StrictMath.log10(a);
  }

  @Scalar(
      name = "factorial",
      doc = "The product of 1 to a, for a from 0 to 20.",
      example = "factorial(5) = 120",
      canFail = false)
  public static long factorial(NullResult result, int a) {
    if (a < 0 || a > LARGEST_FACTORIAL) {
      return result.none();
    }
    long product = 1;
    for (int factor = 2; factor <= a; factor++) {
      product *= factor;
    }
    return product;
  }
}
