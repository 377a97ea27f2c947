package dev.skep.exec.kernel;

import dev.skep.exec.hash.JoinShape;
import dev.skep.exec.job.Reducer;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/**
 * The reduce side of a hash join. Tag 0 is the build side and tag 1 the probe side, each with its
 * keys first. If the build side does not fit in memory, both are split on disk by key and joined a
 * part at a time. A part that no split would shrink, such as a hot key, is joined in chunks.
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

  @Override
  public List<BatchSink> open(TaskContext context) {
    Kernel probe = kernel.open(context);
    JoinPass pass = new JoinPass(this, probe, 0, context);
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
}
