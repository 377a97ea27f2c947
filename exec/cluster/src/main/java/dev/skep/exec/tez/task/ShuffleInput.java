package dev.skep.exec.tez.task;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.block.SpillFile;
import dev.skep.exec.cluster.ShuffleKey;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.library.api.KeyValueReader;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that a reduce task has fetched. Tez delivers them in no order, so they are put back in
 * the order of their keys, which gives every attempt and every runner the same rows. Only the index
 * is sorted; blocks wait in memory, or past the budget in one local file.
 */
final class ShuffleInput {
  private static final long ENTRY_BYTES = 96;

  private static final Comparator<ShuffleKey> ORDER =
      Comparator.comparingInt(ShuffleKey::tag)
          .thenComparingInt(ShuffleKey::partition)
          .thenComparingInt(ShuffleKey::mapTask)
          .thenComparingInt(ShuffleKey::sequence);

  /** A block in memory, or else the number of one in the file. */
  private record Fetched(ShuffleKey key, byte @Nullable [] bytes, int spilled) {}

  private final TaskContext context;
  private final MemoryBudget.Reservation memory;
  private final SpillFile file;
  private final PriorityQueue<Fetched> blocks =
      new PriorityQueue<>(Comparator.comparing(Fetched::key, ORDER));

  ShuffleInput(TaskContext context) {
    this.context = context;
    memory = context.closeAtEnd(context.environment().memory().storageReservation());
    file = new SpillFile(List.of(), context);
  }

  void fetch(KeyValueReader edge) throws IOException {
    boolean spills = context.settings().get(CoreSettings.ALWAYS_SPILL);
    while (edge.next()) {
      context.checkCancelled();
      ShuffleKey key = ShuffleKey.of((BytesWritable) edge.getCurrentKey());
      byte[] bytes = ((BytesWritable) edge.getCurrentValue()).copyBytes();
      memory.resize(memory.bytes() + ENTRY_BYTES);
      if (!spills && memory.tryGrow(bytes.length)) {
        blocks.add(new Fetched(key, bytes, -1));
      } else {
        blocks.add(new Fetched(key, null, file.size()));
        file.addEncoded(bytes);
      }
    }
  }

  /** Runs the reducer over the blocks, and frees each as it goes. */
  void feed(Reduce reduce) {
    List<BatchSink> sinks = reduce.reducer().open(context);
    for (int tag = 0; tag < sinks.size(); tag++) {
      BatchSink sink = sinks.get(tag);
      while (!blocks.isEmpty() && blocks.element().key().tag() == tag) {
        context.checkCancelled();
        Fetched block = blocks.remove();
        byte[] held = block.bytes();
        memory.resize(memory.bytes() - ENTRY_BYTES - (held == null ? 0 : held.length));
        if (sink.wantsMore()) {
          byte[] bytes = held == null ? file.readEncoded(block.spilled()) : held;
          sink.accept(BatchCodec.decode(bytes, reduce.inputs().get(tag)));
        }
      }
      sink.finish();
    }
  }
}
