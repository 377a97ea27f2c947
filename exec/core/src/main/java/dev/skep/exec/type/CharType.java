package dev.skep.exec.type;

import dev.skep.exec.error.ErrorCode;

/** Text of a fixed length. Values are held without trailing spaces and padded when written out. */
public record CharType(int length) implements DataType {
  public static final int MAX_LENGTH = 255;

  public CharType {
    if (length < 1 || length > MAX_LENGTH) {
      throw ErrorCode.INVALID_TYPE.raise("char(" + length + ") needs a length from 1 to 255");
    }
  }

  @Override
  public Layout layout() {
    return Layout.BYTES;
  }

  @Override
  public String toString() {
    return "char(" + length + ")";
  }
}
