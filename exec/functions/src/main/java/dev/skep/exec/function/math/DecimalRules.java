package dev.skep.exec.function.math;

import static dev.skep.exec.value.Decimals.integerDigits;

import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.DecimalType;

/** The result types of Hive's decimal operators. */
record DecimalRules(Signature call, DecimalType a, DecimalType b) {
  private static final int LEAST_KEPT_SCALE = 6;

  static DecimalRules of(Signature call) {
    return new DecimalRules(call, (DecimalType) call.type(0), (DecimalType) call.type(1));
  }

  Signature sum() {
    return adjusted(Math.max(integerDigits(a), integerDigits(b)) + 1, largerScale());
  }

  Signature product() {
    return adjusted(integerDigits(a) + integerDigits(b) + 1, a.scale() + b.scale());
  }

  Signature quotient() {
    return adjusted(
        integerDigits(a) + b.scale(), Math.max(LEAST_KEPT_SCALE, a.scale() + b.precision() + 1));
  }

  Signature remainder() {
    return adjusted(Math.min(integerDigits(a), integerDigits(b)), largerScale());
  }

  Signature modulo() {
    // Here the scale never gives way.
    int digits = Math.max(integerDigits(a), integerDigits(b)) + largerScale();
    return call.returns(
        new DecimalType(Math.min(DecimalType.MAX_PRECISION, digits), largerScale()));
  }

  private int largerScale() {
    return Math.max(a.scale(), b.scale());
  }

  /** Beyond 38 digits the fraction gives way, but not below six digits. */
  private Signature adjusted(int integerDigits, int scale) {
    int kept =
        Math.min(scale, Math.max(DecimalType.MAX_PRECISION - integerDigits, LEAST_KEPT_SCALE));
    return call.returns(
        new DecimalType(Math.min(DecimalType.MAX_PRECISION, integerDigits + kept), kept));
  }
}
