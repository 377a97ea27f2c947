package dev.skep.exec.function.math;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.NullResult;
import dev.skep.exec.function.declare.Scalar;

/** Functions of angles, which are in radians. */
public final class Trigonometry {
  private Trigonometry() {}

  @Scalar(
      name = "pi",
      doc = "The number π.",
      example = "pi() = 3.141592653589793",
      canFail = false,
      cost = Cost.LOW)
  public static double pi() {
    return Math.PI;
  }

  @Scalar(
      name = "degrees",
      doc = "Converts radians to degrees.",
      example = "degrees(pi()) = 180.0",
      canFail = false,
      cost = Cost.LOW)
  public static double degrees(double a) {
    return a * 180 / Math.PI;
  }

  @Scalar(
      name = "radians",
      doc = "Converts degrees to radians.",
      example = "radians(180) = 3.141592653589793",
      canFail = false,
      cost = Cost.LOW)
  public static double radians(double a) {
    return a / 180 * Math.PI;
  }

  @Scalar(name = "sin", doc = "The sine.", example = "sin(pi() / 2) = 1.0", canFail = false)
  public static double sin(double a) {
    return StrictMath.sin(a);
  }

  @Scalar(name = "cos", doc = "The cosine.", example = "cos(pi()) = -1.0", canFail = false)
  public static double cos(double a) {
    return StrictMath.cos(a);
  }

  @Scalar(
      name = "tan",
      doc = "The tangent.",
      example = "tan(1) = 1.5574077246549023",
      canFail = false)
  public static double tan(double a) {
    return StrictMath.tan(a);
  }

  @Scalar(
      name = "asin",
      doc = "The arc sine; NULL outside -1 to 1.",
      example = "asin(1) = 1.5707963267948966",
      canFail = false)
  public static double asin(NullResult result, double a) {
    return Math.abs(a) > 1 ? result.none() : Math.asin(a);
  }

  @Scalar(
      name = "acos",
      doc = "The arc cosine; NULL outside -1 to 1.",
      example = "acos(1) = 0.0",
      canFail = false)
  public static double acos(NullResult result, double a) {
    return Math.abs(a) > 1 ? result.none() : Math.acos(a);
  }

  @Scalar(
      name = "atan",
      doc = "The arc tangent.",
      example = "atan(1) = 0.7853981633974483",
      canFail = false)
  public static double atan(double a) {
    return Math.atan(a);
  }

  @Scalar(
      name = "sinh",
      doc = "The hyperbolic sine.",
      example = "sinh(1) = 1.1752011936438014",
      canFail = false)
  public static double sinh(double a) {
    return Math.sinh(a);
  }

  @Scalar(name = "cosh", doc = "The hyperbolic cosine.", example = "cosh(0) = 1.0", canFail = false)
  public static double cosh(double a) {
    return Math.cosh(a);
  }

  @Scalar(
      name = "tanh",
      doc = "The hyperbolic tangent.",
      example = "tanh(1) = 0.7615941559557649",
      canFail = false)
  public static double tanh(double a) {
    return Math.tanh(a);
  }
}
