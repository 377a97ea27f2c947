package dev.skep.exec.write;

import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;

/** The partitions or buckets among which one task's rows are divided, numbered as it meets them. */
public interface Destinations {
  List<DataType> rowTypes();

  /** How many of the leading columns go into the files. */
  int storedColumns();

  /** Whether all rows go to the destination 0, so that none need be assigned. */
  boolean isSingle();

  /** Puts the number of each row's destination into {@code assigned}. */
  void assign(Batch batch, int[] assigned);

  /** How many destinations have been met. */
  int size();

  /** Begins a destination's files, which the sink reports when it is finished. */
  BatchSink open(int number);
}
