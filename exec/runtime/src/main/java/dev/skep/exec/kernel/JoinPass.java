package dev.skep.exec.kernel;

import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.shuffle.SpilledPartitions;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One build and probe of a {@link ShuffleJoin}, over a task's rows or one spilled part of them. */
final class JoinPass {
  /** A part with this share of the rows that were split is mostly one key. */
  private static final double HOT_SHARE = 0.75;

  private final ShuffleJoin join;
  private final Kernel kernel;
  private final JoinSide side;
  private final int depth;
  private final TaskContext context;
  private final boolean alwaysSpill;
  private final Reservation reservation;
  private final List<Batch> blocks = new ArrayList<>();
  private long bytes;
  private long buildRows;
  private @Nullable Spill spill;

  private record Spill(SpilledPartitions build, SpilledPartitions probe) {}

  JoinPass(ShuffleJoin join, Kernel kernel, int depth, TaskContext context) {
    this.join = join;
    this.kernel = kernel;
    this.depth = depth;
    this.context = context;
    side =
        (JoinSide)
            Arrays.stream(kernel.references)
                .filter(JoinSide.class::isInstance)
                .findFirst()
                .orElseThrow();
    for (Object reference : kernel.references) {
      if (reference instanceof KeyLookup lookup) {
        lookup.follow(side);
      }
    }
    alwaysSpill = context.settings().get(CoreSettings.ALWAYS_SPILL);
    reservation = context.reserveMemory();
  }

  void build(Batch block) {
    buildRows += block.size();
    blocks.add(block);
    if (spill == null && (!reserve(block) || (alwaysSpill && depth == 0))) {
      List<Integer> keys = join.shape().keys();
      spill =
          new Spill(
              new SpilledPartitions(join.shape().types(), keys, depth, context),
              new SpilledPartitions(join.probeTypes(), keys, depth, context));
    }
    if (spill != null) {
      blocks.forEach(spill.build()::add);
      release();
    }
  }

  void endBuild() {
    if (spill == null) {
      makeTable();
    }
  }

  void probe(Batch batch) {
    if (spill == null) {
      kernel.accept(batch);
    } else {
      spill.probe().add(batch);
    }
  }

  void endProbe() {
    if (spill == null) {
      endTable();
      return;
    }
    try (SpilledPartitions build = spill.build();
        SpilledPartitions probe = spill.probe()) {
      for (int part = 0; part < SpilledPartitions.COUNT && kernel.wantsMore(); part++) {
        if (probe.rows(part) == 0 && !join.emitsUnmatched()) {
          continue;
        }
        if (depth + 1 == SpilledPartitions.MAX_DEPTH || build.rows(part) >= HOT_SHARE * buildRows) {
          joinInChunks(build, probe, part);
        } else {
          JoinPass pass = new JoinPass(join, kernel, depth + 1, context);
          build.read(part, pass::build);
          pass.endBuild();
          probe.read(part, pass::probe);
          pass.endProbe();
        }
      }
    }
  }

  /**
   * A block nested loop: each chunk of the build rows that fits meets all the probe rows. A bit for
   * each probe row says whether it has matched, which outer, semi and anti joins need at the end.
   */
  private void joinInChunks(SpilledPartitions build, SpilledPartitions probe, int part) {
    List<BitSet> found = new ArrayList<>();
    build.read(
        part,
        block -> {
          if ((!reserve(block) || alwaysSpill) && !blocks.isEmpty()) {
            joinChunk(probe, part, found, true);
            boolean unused = reserve(block);
          }
          blocks.add(block);
        });
    joinChunk(probe, part, found, false);
  }

  /** {@code found} has the bits of each block of probe rows. */
  private void joinChunk(SpilledPartitions probe, int part, List<BitSet> found, boolean more) {
    makeTable();
    side.moreChunks = more;
    int[] number = {0};
    probe.read(
        part,
        block -> {
          if (number[0] == found.size()) {
            found.add(new BitSet());
          }
          probeChunk(block, found.get(number[0]++));
        });
    side.found = null;
    side.moreChunks = false;
    endTable();
  }

  private void probeChunk(Batch block, BitSet found) {
    if (!kernel.wantsMore()) {
      return;
    }
    boolean[] flags = new boolean[block.size()];
    found.stream().forEach(row -> flags[row] = true);
    side.found = flags;
    kernel.accept(block);
    for (int row = 0; row < flags.length; row++) {
      found.set(row, flags[row]);
    }
  }

  /** Whether a table of one more block fits. */
  private boolean reserve(Batch block) {
    // The blocks and the table's copy of them exist together for a moment.
    bytes += 2 * block.sizeInBytes() + (long) JoinTable.INDEX_BYTES_PER_ROW * block.size();
    return bytes <= context.grantedBytes()
        || (bytes < Integer.MAX_VALUE && reservation.tryResize(bytes));
  }

  private void makeTable() {
    JoinTable table = new JoinTable(join.shape(), blocks);
    blocks.clear();
    reservation.resize(table.sizeInBytes());
    side.table = table;
    side.matched = new boolean[join.emitsUnmatched() ? table.rows.size() : 0];
  }

  private void endTable() {
    emitUnmatched();
    side.table = null;
    release();
  }

  private void release() {
    blocks.clear();
    bytes = 0;
    reservation.close();
  }

  /** Pairs each unmatched build row with a probe row of NULLs. */
  private void emitUnmatched() {
    boolean[] matched = side.matched;
    int[] unmatched = IntStream.range(0, matched.length).filter(row -> !matched[row]).toArray();
    Batch nulls = Batch.allocate(join.probeTypes(), 0);
    List<@Nullable Object> nullRow = Collections.nCopies(nulls.width(), null);
    long fitting = context.batchBytes() / (16L * nulls.width() + 1) + 1;
    int step = (int) Math.min(fitting, Math.min(Batch.ROWS, unmatched.length));
    while (nulls.size() < step) {
      nulls.appendRow(nullRow);
    }
    for (int from = 0; from < unmatched.length; from += step) {
      nulls.setSize(Math.min(step, unmatched.length - from));
      kernel.forcedMatches = Arrays.copyOfRange(unmatched, from, from + nulls.size());
      kernel.accept(nulls);
    }
    kernel.forcedMatches = null;
  }
}
