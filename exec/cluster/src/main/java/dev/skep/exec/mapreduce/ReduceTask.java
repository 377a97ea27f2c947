package dev.skep.exec.mapreduce;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.cluster.ShuffleKey;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;

/** Runs a reduce pipeline in a container. */
final class ReduceTask
    extends org.apache.hadoop.mapreduce.Reducer<
        BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
  @Override
  public void run(Context hadoop) throws IOException {
    new ContainerAttempt(hadoop, hadoop.getTaskAttemptID().getTaskID().getId())
        .run(
            (plan, context) -> feed(Serialized.read(plan.reduce(), Reduce.class), hadoop, context));
  }

  private static void feed(Reduce reduce, Context hadoop, TaskContext context)
      throws IOException, InterruptedException {
    List<BatchSink> sinks = reduce.reducer().open(context);
    boolean more = hadoop.nextKeyValue();
    for (int tag = 0; tag < sinks.size(); tag++) {
      BatchSink sink = sinks.get(tag);
      for (;
          more && ShuffleKey.of(hadoop.getCurrentKey()).tag() == tag;
          more = hadoop.nextKeyValue()) {
        if (sink.wantsMore()) {
          sink.accept(
              BatchCodec.decode(hadoop.getCurrentValue().getBytes(), reduce.inputs().get(tag)));
        }
      }
      sink.finish();
    }
  }
}
