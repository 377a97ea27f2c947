package dev.skep.exec.type;

/** How a type's values lie in vectors and in the locals of generated code. */
public enum Layout {
  /**
   * One long: a boolean as 0 or 1, an integer, a date as days since 1970, a year-month interval as
   * months, or the unscaled value of a decimal of up to 18 digits.
   */
  LONG,
  /** One double; a float is widened. */
  DOUBLE,
  /**
   * Two longs, ordered by the signed high and then the unsigned low: the halves of a wider
   * decimal's unscaled value, or the seconds and the nanoseconds (0 to 999,999,999) of a timestamp
   * or day-time interval. A timestamp counts its seconds from 1970 as though it were in UTC.
   */
  WIDE,
  /** A range of a byte array, UTF-8 unless binary. */
  BYTES,
  /** The boxed value. */
  OBJECT
}
