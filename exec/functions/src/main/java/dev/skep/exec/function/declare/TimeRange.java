package dev.skep.exec.function.declare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import java.time.DateTimeException;
import java.util.function.Supplier;

/** Turns the overflows of {@code java.time} into errors for the user. */
public final class TimeRange {
  private TimeRange() {}

  /** The result of a computation on times or intervals. */
  public static <T> T checked(Supplier<T> computation) {
    try {
      return computation.get();
    } catch (DateTimeException | ArithmeticException e) {
      throw exceeded().causedBy(e);
    }
  }

  /** A number of days since 1970, if a date can hold it. */
  public static long checkedDays(long days) {
    if (days != (int) days) {
      throw exceeded();
    }
    return days;
  }

  private static SkepException exceeded() {
    return ErrorCode.INVALID_VALUE.raise("a time or an interval is out of range");
  }
}
