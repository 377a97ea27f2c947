package dev.skep.tables.iceberg.commit;

import java.util.List;
import java.util.Objects;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotAncestryValidator;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PartitionSet;

/**
 * The library's own check passes over an equality delete whose values the statement's condition
 * rules out. But a file that is written anew takes all its rows along, and is newer than the
 * delete, so the deleted rows would come back.
 *
 * @param read the id of the snapshot from which the files were rewritten
 */
record NoNewEqualityDeletes(Table table, long read, List<FileScanTask> rewritten)
    implements SnapshotAncestryValidator {
  @Override
  public boolean validate(Iterable<Snapshot> newestFirst) {
    PartitionSet partitions = PartitionSet.create(table.specs());
    rewritten.forEach(task -> partitions.add(task.file().specId(), task.file().partition()));
    for (Snapshot snapshot : newestFirst) {
      if (snapshot.snapshotId() == read) {
        break;
      }
      SnapshotChanges changes = SnapshotChanges.builderFor(table).snapshot(snapshot).build();
      for (DeleteFile file : changes.addedDeleteFiles()) {
        if (file.content() == FileContent.EQUALITY_DELETES
            && (Objects.requireNonNull(table.specs().get(file.specId())).isUnpartitioned()
                || partitions.contains(file.specId(), file.partition()))) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public String errorMessage() {
    return "another writer has deleted rows by value where files were rewritten";
  }
}
