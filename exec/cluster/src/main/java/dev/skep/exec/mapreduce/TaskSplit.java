package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.value.Bytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/**
 * One map task as Hadoop's split. It carries its own number, because Hadoop sorts splits by size.
 */
final class TaskSplit extends InputSplit implements Writable, Serializable {
  private static final long serialVersionUID = 1;

  private final long weight;
  private final String[] hosts;
  private int index;
  private byte[] task;

  TaskSplit(int index, byte[] task, long weight, String[] hosts) {
    this.index = index;
    this.task = task;
    this.weight = weight;
    this.hosts = hosts;
  }

  /** For Hadoop, which then calls {@link #readFields}. */
  TaskSplit() {
    this(0, Bytes.NONE, 0, new String[0]);
  }

  int index() {
    return index;
  }

  MapInput task() throws IOException {
    return Serialized.read(task, MapInput.class);
  }

  @Override
  public long getLength() {
    return weight;
  }

  @Override
  public String[] getLocations() {
    return hosts;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(index);
    out.writeInt(task.length);
    out.write(task);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    index = in.readInt();
    task = new byte[in.readInt()];
    in.readFully(task);
  }
}
