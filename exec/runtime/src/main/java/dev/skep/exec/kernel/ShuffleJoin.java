package dev.skep.exec.kernel;

import dev.skep.exec.hash.JoinShape;
import dev.skep.exec.hash.JoinTable;
import dev.skep.exec.job.Reducer;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.shuffle.SpilledPartitions;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The reduce side of a hash join. Tag 0 is the build side and tag 1 the probe side, each with its
 * keys first. If the build side does not fit in memory, both are split on disk by key and joined a
 * part at a time.
 *
 * @param kernel starts with the probe of a {@link JoinSide}
 * @param emitsUnmatched whether the build rows without a match are passed on too
 * @param meter where the probe side is measured, or -1
 */
public record ShuffleJoin(
    JoinShape shape,
    List<DataType> probeTypes,
    KernelStep kernel,
    boolean emitsUnmatched,
    int meter)
    implements Reducer {
  private static final long GRANTED_BYTES = 4 << 20;

  @Override
  public List<BatchSink> open(TaskContext context) {
    Kernel probe = kernel.open(context);
    Pass pass = new Pass(this, probe, 0, context);
    BatchSink buildSink =
        new BatchSink() {
          @Override
          public void accept(Batch batch) {
            pass.build(batch.copy());
          }

          @Override
          public void finish() {
            pass.endBuild();
          }
        };
    BatchSink probeSink =
        new ForwardingSink(probe) {
          @Override
          public void accept(Batch batch) {
            pass.probe(batch);
          }

          @Override
          public void finish() {
            pass.endProbe();
            probe.finish();
          }
        };
    return List.of(buildSink, meter < 0 ? probeSink : MeterStep.around(meter, probeSink, context));
  }

  /** One build and probe, over all the task's rows or over one spilled part of them. */
  private static final class Pass {
    private final ShuffleJoin join;
    private final Kernel kernel;
    private final JoinSide side;
    private final int depth;
    private final TaskContext context;
    private final Reservation reservation;
    private final List<Batch> blocks = new ArrayList<>();
    private long bytes;
    private @Nullable Spill spill;

    private record Spill(SpilledPartitions build, SpilledPartitions probe) {}

    Pass(ShuffleJoin join, Kernel kernel, int depth, TaskContext context) {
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
      reservation = context.reserveMemory();
    }

    void build(Batch block) {
      blocks.add(block);
      // The blocks and the table's copy of them exist together for a moment.
      bytes += 2 * block.sizeInBytes() + (long) JoinTable.INDEX_BYTES_PER_ROW * block.size();
      if (spill == null && !fits()) {
        List<Integer> keys = join.shape.keys();
        spill =
            new Spill(
                new SpilledPartitions(join.shape.types(), keys, depth, context),
                new SpilledPartitions(join.probeTypes, keys, depth, context));
        reservation.close();
      }
      if (spill != null) {
        blocks.forEach(spill.build()::add);
        blocks.clear();
      }
    }

    void endBuild() {
      if (spill == null) {
        JoinTable table = new JoinTable(join.shape, blocks);
        blocks.clear();
        reservation.resize(table.sizeInBytes());
        side.table = table;
        side.matched = new boolean[join.emitsUnmatched ? table.rows.size() : 0];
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
        emitUnmatched();
        side.table = null;
        reservation.close();
        return;
      }
      try (SpilledPartitions build = spill.build();
          SpilledPartitions probe = spill.probe()) {
        for (int part = 0; part < SpilledPartitions.COUNT; part++) {
          if (!probe.isEmpty(part) || (join.emitsUnmatched && !build.isEmpty(part))) {
            Pass pass = new Pass(join, kernel, depth + 1, context);
            build.read(part, pass::build);
            pass.endBuild();
            probe.read(part, pass::probe);
            pass.endProbe();
          }
        }
      }
    }

    private boolean fits() {
      if (depth == SpilledPartitions.MAX_DEPTH || join.shape.keys().isEmpty()) {
        reservation.resize(bytes);
        return true;
      }
      boolean forced = depth == 0 && context.settings().get(CoreSettings.ALWAYS_SPILL);
      return !forced && (bytes <= GRANTED_BYTES || reservation.tryResize(bytes));
    }

    /** Pairs each unmatched build row with a probe row of NULLs. */
    private void emitUnmatched() {
      boolean[] matched = side.matched;
      int[] unmatched = IntStream.range(0, matched.length).filter(row -> !matched[row]).toArray();
      Batch nulls = Batch.allocate(join.probeTypes, 0);
      List<@Nullable Object> nullRow = Collections.nCopies(nulls.width(), null);
      while (nulls.size() < Math.min(Batch.ROWS, unmatched.length)) {
        nulls.appendRow(nullRow);
      }
      for (int from = 0; from < unmatched.length; from += Batch.ROWS) {
        nulls.setSize(Math.min(Batch.ROWS, unmatched.length - from));
        kernel.forcedMatches = Arrays.copyOfRange(unmatched, from, from + nulls.size());
        kernel.accept(nulls);
      }
      kernel.forcedMatches = null;
    }
  }
}
