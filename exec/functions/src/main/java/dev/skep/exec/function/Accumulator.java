package dev.skep.exec.function;

import org.jspecify.annotations.Nullable;

/** One group's state in an aggregate. Values are boxed, and an accumulator may keep them. */
public interface Accumulator {
  /** Adds a row, NULLs included. The array itself is reused. */
  void add(@Nullable Object[] arguments);

  /** Adds what {@link #partial} of another accumulator gave. */
  void merge(@Nullable Object partial);

  @Nullable Object partial();

  /** The result so far. A window adds more rows afterwards, and copies each result at once. */
  @Nullable Object result();

  /** Roughly the heap held, in constant time; states that grow override this. */
  default long sizeInBytes() {
    return 48;
  }
}
