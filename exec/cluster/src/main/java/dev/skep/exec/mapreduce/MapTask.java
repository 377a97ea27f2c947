package dev.skep.exec.mapreduce;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs a map pipeline in a container. */
final class MapTask extends Mapper<NullWritable, NullWritable, BytesWritable, BytesWritable> {
  @Override
  public void run(Context hadoop) throws IOException {
    TaskSplit split = (TaskSplit) hadoop.getInputSplit();
    new ContainerAttempt(hadoop, split.index()).run((plan, context) -> split.task().run(context));
  }
}
