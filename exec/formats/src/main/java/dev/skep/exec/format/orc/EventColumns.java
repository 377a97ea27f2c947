package dev.skep.exec.format.orc;

import dev.skep.exec.format.ColumnMapping;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.TableSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.vector.BatchSink;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.Type;

/**
 * The files of Hive's transactional tables hold events: an operation, the key of the row, the write
 * that made the event, and the row itself as a struct. This mapping finds a table's columns in that
 * struct, and the fields declared here beside it.
 */
public enum EventColumns implements ColumnMapping {
  /** A base, in which Hive 2 also left the updated rows. */
  BASE(EventColumns.UPDATE),
  DELTA(EventColumns.INSERT),
  DELETE_DELTA(EventColumns.DELETE);

  public static final int INSERT = 0;
  public static final int DELETE = 2;
  private static final int UPDATE = 1;

  /** No column can have these names, since a table's are in lower case. */
  public static final Field OPERATION = new Field("Operation", PrimitiveType.INT);

  public static final Field ORIGINAL_WRITE = new Field("OriginalTransaction", PrimitiveType.BIGINT);
  public static final Field BUCKET = new Field("Bucket", PrimitiveType.INT);
  public static final Field ROW_ID = new Field("RowId", PrimitiveType.BIGINT);
  public static final Field CURRENT_WRITE = new Field("CurrentTransaction", PrimitiveType.BIGINT);

  /** What comes before the row, in the file's order. */
  public static final List<Field> HEADER =
      List.of(OPERATION, ORIGINAL_WRITE, BUCKET, ROW_ID, CURRENT_WRITE);

  private final int lastOperation;

  EventColumns(int lastOperation) {
    this.lastOperation = lastOperation;
  }

  /**
   * Creates a file of events, whose keys must ascend.
   *
   * @return a sink for the {@link #HEADER} and then, but for deletes, the table's columns
   */
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    List<Field> stored = new ArrayList<>();
    HEADER.forEach(
        field -> stored.add(new Field(FileTail.EVENT_FIELDS.get(stored.size()), field.type())));
    stored.add(new Field(FileTail.EVENT_FIELDS.get(HEADER.size()), new StructType(schema)));
    List<Field> given = new ArrayList<>(HEADER);
    if (this != DELETE_DELTA) {
      given.addAll(schema);
    }
    Settings settings = TableSettings.of(storage, context.settings());
    return new OrcWriter(
        path, given, new StructType(stored), new EventIndex(path), settings, context);
  }

  /** The struct that holds the table's columns. */
  Type row(FileTail tail) {
    if (!tail.holdsEvents()) {
      throw new BadFileException("it is named like a file of a transactional table, but is none");
    }
    Type root = tail.footer.getTypes(0);
    if (root.getSubtypes(0) < tail.footer.getStatisticsCount()
        && tail.footer.getStatistics(root.getSubtypes(0)).getIntStatistics().getMaximum()
            > lastOperation) {
      throw new BadFileException(
          "it holds changes as Hive 2 wrote them; a major compaction in Hive 2 must come first");
    }
    return tail.footer.getTypes(root.getSubtypes(HEADER.size()));
  }
}
