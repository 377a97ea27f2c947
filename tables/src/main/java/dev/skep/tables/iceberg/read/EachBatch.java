package dev.skep.tables.iceberg.read;

import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.function.Consumer;

/** A sink that holds nothing back. */
public record EachBatch(Consumer<Batch> action) implements BatchSink {
  @Override
  public void accept(Batch batch) {
    action.accept(batch);
  }

  @Override
  public void finish() {}
}
