package dev.skep.exec.vector;

/** Takes batches. Operators are sinks that push into further sinks. */
public interface BatchSink {
  void accept(Batch batch);

  /** The input has ended: passes on what was held back and finishes the sinks downstream. */
  void finish();

  /** False once further input would be ignored, so that a reader can stop early. */
  default boolean wantsMore() {
    return true;
  }
}
