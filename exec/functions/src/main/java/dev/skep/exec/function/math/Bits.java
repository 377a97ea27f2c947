package dev.skep.exec.function.math;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Scalar;

/** Operators on the bits of integers. */
public final class Bits {
  private Bits() {}

  @Scalar(
      name = "&",
      doc = "The bits set in both a and b.",
      example = "6 & 3 = 2",
      canFail = false,
      cost = Cost.LOW)
  public static byte and(byte a, byte b) {
    return (byte) (a & b);
  }

  public static short and(short a, short b) {
    return (short) (a & b);
  }

  public static int and(int a, int b) {
    return a & b;
  }

  public static long and(long a, long b) {
    return a & b;
  }

  @Scalar(
      name = "|",
      doc = "The bits set in a or b.",
      example = "6 | 3 = 7",
      canFail = false,
      cost = Cost.LOW)
  public static byte or(byte a, byte b) {
    return (byte) (a | b);
  }

  public static short or(short a, short b) {
    return (short) (a | b);
  }

  public static int or(int a, int b) {
    return a | b;
  }

  public static long or(long a, long b) {
    return a | b;
  }

  @Scalar(
      name = "^",
      doc = "The bits in which a and b differ.",
      example = "6 ^ 3 = 5",
      canFail = false,
      cost = Cost.LOW)
  public static byte xor(byte a, byte b) {
    return (byte) (a ^ b);
  }

  public static short xor(short a, short b) {
    return (short) (a ^ b);
  }

  public static int xor(int a, int b) {
    return a ^ b;
  }

  public static long xor(long a, long b) {
    return a ^ b;
  }

  @Scalar(
      name = "~",
      doc = "Flips every bit.",
      example = "~5 = -6",
      canFail = false,
      cost = Cost.LOW)
  public static byte not(byte a) {
    return (byte) ~a;
  }

  public static short not(short a) {
    return (short) ~a;
  }

  public static int not(int a) {
    return ~a;
  }

  public static long not(long a) {
    return ~a;
  }

  @Scalar(
      name = "shiftleft",
      doc = "Shifts a to the left by b bits.",
      example = "shiftleft(2, 1) = 4",
      canFail = false,
      cost = Cost.LOW)
  public static int shiftLeft(int a, int b) {
    return a << b;
  }

  public static long shiftLeft(long a, int b) {
    return a << b;
  }

  @Scalar(
      name = "shiftright",
      doc = "Shifts a to the right by b bits, keeping its sign.",
      example = "shiftright(-4, 1) = -2",
      canFail = false,
      cost = Cost.LOW)
  public static int shiftRight(int a, int b) {
    return a >> b;
  }

  public static long shiftRight(long a, int b) {
    return a >> b;
  }

  @Scalar(
      name = "shiftrightunsigned",
      doc = "Shifts a to the right by b bits, filling with zeros.",
      example = "shiftrightunsigned(-4, 28) = 15",
      canFail = false,
      cost = Cost.LOW)
  public static int shiftRightUnsigned(int a, int b) {
    return a >>> b;
  }

  public static long shiftRightUnsigned(long a, int b) {
    return a >>> b;
  }
}
