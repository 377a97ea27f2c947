package dev.skep.qtests.micro;

import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupState;
import dev.skep.exec.hash.GroupTable;
import dev.skep.exec.hash.KeyHashes;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.PrimitiveType;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Sums a bigint by a bigint key in the flat {@link GroupTable}, probed as generated code does it,
 * and in the alternative: a table of entry objects with typed fields and a cached hash.
 */
@SuppressWarnings("NullAway.Init")
public class GroupTableBenchmark extends Microbenchmark {
  @Param({"100", "20000", "1000000"})
  public int groups;

  private final TaskContext context = TaskContext.standalone(Settings.EMPTY);
  private GroupLayout layout;
  private long[] keys;

  static final class Entry {
    long hash;
    long key;
    long nullKeys;
    long seenStates;
    long sum;
  }

  @Setup
  public void makeKeys() {
    AggregateFunction sum =
        FunctionRegistry.builtIn()
            .aggregate("sum", List.of(Argument.of(PrimitiveType.BIGINT)), Settings.EMPTY);
    layout = new GroupLayout(List.of(PrimitiveType.BIGINT), List.of(GroupState.of(sum, Map.of())));
    keys = randomLongs(groups);
  }

  @Benchmark
  public GroupTable flatLongs() {
    GroupTable table = new GroupTable(layout, context, Integer.MAX_VALUE);
    int nulls = layout.nullOffset(0);
    int seen = layout.seenOffset(0);
    int sum = layout.stateOffset(0);
    for (int row = 0; row < ROWS; row++) {
      if (table.full) {
        table.grow();
      }
      long key = keys[row];
      long[] entries = table.entries;
      int slot = KeyHashes.slot(KeyHashes.combine(key, 0), table.shift);
      int entry;
      while ((entry = table.slots[slot]) != 0
          && (entries[entry] != key || entries[entry + nulls] != 0)) {
        slot = (slot + 1) & (table.slots.length - 1);
      }
      if (entry == 0) {
        entry = table.insert(slot);
        entries[entry] = key;
      }
      entries[entry + seen] |= 1;
      entries[entry + sum] += row;
    }
    return table;
  }

  @Benchmark
  public Object entryObjects() {
    Entry[] slots = new Entry[1024];
    int size = 0;
    for (int row = 0; row < ROWS; row++) {
      if (size == slots.length / 2) {
        slots = grow(slots);
      }
      long key = keys[row];
      long hash = KeyHashes.combine(key, 0);
      int slot = slot(hash, slots);
      Entry entry;
      while ((entry = slots[slot]) != null && (entry.key != key || entry.nullKeys != 0)) {
        slot = (slot + 1) & (slots.length - 1);
      }
      if (entry == null) {
        entry = new Entry();
        entry.hash = hash;
        entry.key = key;
        slots[slot] = entry;
        size++;
      }
      entry.seenStates |= 1;
      entry.sum += row;
    }
    return slots;
  }

  private static Entry[] grow(Entry[] slots) {
    Entry[] grown = new Entry[2 * slots.length];
    for (Entry entry : slots) {
      if (entry != null) {
        int slot = slot(entry.hash, grown);
        while (grown[slot] != null) {
          slot = (slot + 1) & (grown.length - 1);
        }
        grown[slot] = entry;
      }
    }
    return grown;
  }

  private static int slot(long hash, Entry[] slots) {
    return KeyHashes.slot(hash, Long.numberOfLeadingZeros(slots.length - 1L));
  }
}
