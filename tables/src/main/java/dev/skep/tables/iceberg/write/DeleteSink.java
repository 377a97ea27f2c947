package dev.skep.tables.iceberg.write;

import dev.skep.exec.change.ChangeColumns;
import dev.skep.exec.change.ChangeSplitter;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.tables.iceberg.read.IcebergFile;
import dev.skep.tables.iceberg.write.DeleteOutput.Subject;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.jspecify.annotations.Nullable;

/**
 * Merge-on-read: the end of a task that writes the new rows of its changes as data files, and names
 * the old ones in delete files. The row id is a file and a position, and the changes are in that
 * order.
 */
public final class DeleteSink implements Step {
  private static final long serialVersionUID = 1;

  private final ChangeColumns columns;
  private final DataSink inserts;
  private final Map<String, Subject> subjects = new HashMap<>();

  /** Null for deletion vectors. */
  private final @Nullable FileTemplate positionFiles;

  private final boolean filePerSubject;

  public static Step ofPositions(
      ChangeColumns columns, DataSink inserts, Table table, Collection<FileScanTask> candidates) {
    FileTemplate files =
        new FileTemplate(
            DeleteSchemaUtil.pathPosSchema(),
            FileOptions.forDeletes(table.properties()),
            MetricsConfig.forPositionDelete(),
            inserts.files().locations());
    return new DeleteSink(columns, inserts, table, candidates, Map.of(), files);
  }

  /**
   * @param splits how the candidates are read, by their paths
   */
  public static Step ofVectors(
      ChangeColumns columns,
      DataSink inserts,
      Table table,
      Collection<FileScanTask> candidates,
      Map<String, TableSplit> splits) {
    return new DeleteSink(columns, inserts, table, candidates, splits, null);
  }

  private DeleteSink(
      ChangeColumns columns,
      DataSink inserts,
      Table table,
      Collection<FileScanTask> candidates,
      Map<String, TableSplit> splits,
      @Nullable FileTemplate positionFiles) {
    this.columns = columns;
    this.inserts = inserts;
    this.positionFiles = positionFiles;
    String granularity =
        table.properties().getOrDefault(TableProperties.DELETE_GRANULARITY, "partition");
    this.filePerSubject = DeleteGranularity.fromString(granularity) == DeleteGranularity.FILE;
    for (FileScanTask task : candidates) {
      DataFile file = task.file();
      TableSplit split = splits.get(file.location());
      IcebergFile earlier = split == null ? null : (IcebergFile) split.reading();
      subjects.put(
          file.location(),
          new Subject(
              file.location(),
              Objects.requireNonNull(table.specs().get(file.specId())),
              file.partition(),
              earlier));
    }
  }

  @Override
  public BatchSink open(TaskContext context) {
    DeleteOutput output =
        positionFiles == null
            ? new VectorOutput(inserts.id(), inserts.files().locations(), context)
            : new PositionOutput(inserts.id(), positionFiles, filePerSubject, context);
    return new ChangeSplitter(columns, new Deletes(output, context), inserts.open(context));
  }

  @Override
  public List<String> locations() {
    return inserts.locations();
  }

  private final class Deletes implements BatchSink {
    private final DeleteOutput output;
    private final TaskContext context;
    private Text current = Text.EMPTY;

    Deletes(DeleteOutput output, TaskContext context) {
      this.output = output;
      this.context = context;
    }

    @Override
    public void accept(Batch changes) {
      Vector paths = changes.column(columns.rowId(0));
      long[] positions = ((LongVector) changes.column(columns.rowId(1))).values;
      for (int row = 0; row < changes.size(); row++) {
        Text path = (Text) Objects.requireNonNull(paths.get(row));
        if (!path.equals(current)) {
          current = path.copy();
          output.begin(Objects.requireNonNull(subjects.get(path.toString()), "not a scanned file"));
          context.report(new DeletedFrom(path.toString()));
        }
        output.delete(positions[row]);
      }
    }

    @Override
    public void finish() {
      output.finish();
    }
  }
}
