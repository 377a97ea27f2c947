package dev.skep.exec.vector;

/** A sink that can take some rows of a batch where they lie, so that they need not be copied. */
public interface SelectingSink extends BatchSink {
  /** Takes the first {@code count} of the ascending {@code rows}, and ignores the others. */
  void accept(Batch batch, int[] rows, int count);
}
