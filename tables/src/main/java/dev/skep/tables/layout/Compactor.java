package dev.skep.tables.layout;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.tables.files.FilePlan;
import dev.skep.tables.files.ProtectedDirectories;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Merges the folders of one transactional table. A null partition is the unpartitioned table. */
public interface Compactor {
  /**
   * Stages the merged folders, if there is anything to merge, and plans their moves. It deletes
   * nothing, since running queries still read the old ones.
   *
   * @param visibilityId the transaction to name in the new folders; 0 for none
   * @param properties override the table's own
   */
  void compact(
      @Nullable Partition partition,
      CompactionKind kind,
      ValidWriteIds ids,
      long visibilityId,
      Map<String, String> properties,
      FilePlan files,
      TaskEnvironment environment);

  /** The paths that no reader needs who sees these writes, or more, and that nothing else uses. */
  List<String> obsolete(
      @Nullable Partition partition, ValidWriteIds ids, ProtectedDirectories others);

  /** Whether a folder that must stay also has rows of other writes than the valid ones. */
  boolean mixesWrites(@Nullable Partition partition, ValidWriteIds ids);
}
