package dev.skep.tables.iceberg.write;

import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.TaskContext;
import dev.skep.tables.iceberg.catalog.VolumeIo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.puffin.Blob;
import org.apache.iceberg.puffin.BlobMetadata;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinWriter;
import org.apache.iceberg.puffin.StandardBlobTypes;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's deletion vectors into one Puffin file, holding one at a time. A data file has
 * only one vector, so each takes in the file's earlier position deletes.
 */
final class VectorOutput implements DeleteOutput {
  /** A vector's snapshot and sequence number are those of its manifest. */
  private static final long INHERITED = -1;

  private final int write;
  private final NewLocations locations;
  private final TaskContext context;
  private final List<FileMetadata.Builder> vectors = new ArrayList<>();
  private @Nullable PuffinWriter puffin;
  private @Nullable Subject subject;
  private PositionDeleteIndex positions = PositionDeleteIndex.empty();

  VectorOutput(int write, NewLocations locations, TaskContext context) {
    this.write = write;
    this.locations = locations;
    this.context = context;
  }

  @Override
  public void begin(Subject next) {
    writeVector();
    subject = next;
    positions = Deletes.toPositionIndex(CloseableIterable.empty());
    if (next.earlier() != null) {
      next.earlier().forEachDeletedPosition(next.location(), context, positions::delete);
    }
  }

  @Override
  public void delete(long position) {
    positions.delete(position);
  }

  private void writeVector() {
    if (subject == null) {
      return;
    } else if (puffin == null) {
      String location =
          locations.next(subject.spec(), subject.partition(), "-deletes.puffin", context);
      puffin =
          context.closeAtEnd(
              Puffin.write(
                      new VolumeIo(context.settings(), Locations.parent(location))
                          .newOutputFile(location))
                  .createdBy("Skep")
                  .build());
    }
    long count = positions.cardinality();
    BlobMetadata blob =
        puffin.write(
            new Blob(
                StandardBlobTypes.DV_V1,
                List.of(MetadataColumns.ROW_POSITION.fieldId()),
                INHERITED,
                INHERITED,
                positions.serialize(),
                null,
                Map.of(
                    "referenced-data-file", subject.location(),
                    "cardinality", Long.toString(count))));
    vectors.add(
        FileMetadata.deleteFileBuilder(subject.spec())
            .ofPositionDeletes()
            .withFormat(FileFormat.PUFFIN)
            .withPath(puffin.location())
            .withPartition(subject.partition())
            .withReferencedDataFile(subject.location())
            .withContentOffset(blob.offset())
            .withContentSizeInBytes(blob.length())
            .withRecordCount(count));
  }

  @Override
  public void finish() {
    writeVector();
    if (puffin == null) {
      return;
    }
    try {
      puffin.close();
    } catch (IOException e) {
      throw FileErrors.unwritable(puffin.location(), e);
    }
    for (FileMetadata.Builder vector : vectors) {
      vector.withFileSizeInBytes(puffin.fileSize());
      context.report(new WrittenFile(write, context.taskIndex(), vector.build()));
    }
  }
}
