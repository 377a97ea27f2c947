package dev.skep.exec.operator;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.function.Consumer;

/** The end of a chain inside an operator: hands each batch to an action. */
record ConsumingSink(Consumer<Batch> action) implements BatchSink {
  @Override
  public void accept(Batch batch) {
    action.accept(batch);
  }

  @Override
  public void finish() {}
}
