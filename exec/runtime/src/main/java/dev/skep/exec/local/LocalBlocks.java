package dev.skep.exec.local;

import dev.skep.exec.block.SpillFile;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.Exchange;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The blocks that one attempt made, in memory until the budget is spent and then on disk. */
final class LocalBlocks implements Exchange, AutoCloseable {
  /** A batch in memory or on disk. */
  record Block(Supplier<Batch> batch, int rows, long bytes, boolean inMemory) {}

  private final int partitions;
  private final boolean alwaysSpill;
  private final Reservation reservation;

  /** Owns the spill files, which outlive the attempt's own context. */
  private final TaskContext owner;

  private final Map<List<DataType>, SpillFile> files = new HashMap<>();
  private final Map<Address, List<Block>> shuffled = new HashMap<>();
  private final List<Block> stored = new ArrayList<>();

  private long largestRow;

  private record Address(int partition, int tag) {}

  LocalBlocks(TaskEnvironment environment, int partitions) {
    this.partitions = partitions;
    alwaysSpill = environment.settings().get(CoreSettings.ALWAYS_SPILL);
    owner = new TaskContext(environment, 0, "blocks");
    reservation = owner.closeAtEnd(environment.memory().storageReservation());
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public void shuffle(int partition, int tag, Batch block) {
    shuffled
        .computeIfAbsent(new Address(partition, tag), address -> new ArrayList<>())
        .add(keep(block));
  }

  @Override
  public void store(Batch block) {
    stored.add(keep(block));
  }

  @Override
  public boolean staysInMemory() {
    return files.isEmpty();
  }

  synchronized List<Block> shuffled(int partition, int tag) {
    return shuffled.getOrDefault(new Address(partition, tag), List.of());
  }

  /** Frees blocks that a reduce task has read, which makes room for what it has written. */
  synchronized void free(int partition, int tag) {
    List<Block> blocks = shuffled.remove(new Address(partition, tag));
    if (blocks != null) {
      long held = blocks.stream().filter(Block::inMemory).mapToLong(Block::bytes).sum();
      reservation.resize(reservation.bytes() - held);
    }
  }

  List<Block> stored() {
    return stored;
  }

  /** The greatest mean size of a row in any block. */
  long largestRow() {
    return largestRow;
  }

  long spilledBytes() {
    return owner.counted(TaskContext.SPILLED_BYTES);
  }

  @Override
  public synchronized void close() {
    shuffled.clear();
    stored.clear();
    owner.close();
  }

  private Block keep(Batch batch) {
    long bytes = batch.sizeInBytes();
    largestRow = Math.max(largestRow, bytes / Math.max(1, batch.size()));
    if (!alwaysSpill && reservation.tryGrow(bytes)) {
      return new Block(() -> batch, batch.size(), bytes, true);
    }
    SpillFile file = files.computeIfAbsent(batch.types(), types -> new SpillFile(types, owner));
    int number = file.size();
    file.add(batch);
    return new Block(() -> file.read(number), batch.size(), bytes, false);
  }
}
