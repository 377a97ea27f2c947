package dev.skep.tables.iceberg.write;

import dev.skep.tables.iceberg.read.IcebergFile;
import java.io.Serializable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.jspecify.annotations.Nullable;

/** Writes one task's deletes, which come in the order of their data files and positions. */
interface DeleteOutput {
  /** Begins the deletes of the next data file. */
  void begin(Subject file);

  void delete(long position);

  void finish();

  /**
   * A data file that may lose rows. A delete file must have its partition to apply to it.
   *
   * @param earlier knows the deleted positions that a new vector must take in
   */
  record Subject(
      String location, PartitionSpec spec, StructLike partition, @Nullable IcebergFile earlier)
      implements Serializable {
    boolean sharesPartitionWith(Subject other) {
      return spec.specId() == other.spec.specId() && partition.equals(other.partition);
    }
  }
}
