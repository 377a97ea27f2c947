package dev.skep.exec.kernel;

import dev.skep.exec.vector.BatchSink;

/** A sink that holds nothing back from the next one. */
abstract class ForwardingSink implements BatchSink {
  final BatchSink next;

  ForwardingSink(BatchSink next) {
    this.next = next;
  }

  @Override
  public void finish() {
    next.finish();
  }

  @Override
  public boolean wantsMore() {
    return next.wantsMore();
  }
}
