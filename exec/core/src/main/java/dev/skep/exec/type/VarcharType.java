package dev.skep.exec.type;

import dev.skep.exec.error.ErrorCode;

/** Text of at most {@code length} characters. */
public record VarcharType(int length) implements DataType {
  public static final int MAX_LENGTH = 65535;

  public VarcharType {
    if (length < 1 || length > MAX_LENGTH) {
      throw ErrorCode.INVALID_TYPE.raise("varchar(" + length + ") needs a length from 1 to 65535");
    }
  }

  @Override
  public Layout layout() {
    return Layout.BYTES;
  }

  @Override
  public String toString() {
    return "varchar(" + length + ")";
  }
}
