package dev.skep.tables.iceberg.read;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ColumnMapping;
import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.FileRows;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StoredColumns;
import dev.skep.exec.format.StoredRows;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A data file that is being read. Deleted positions are one bit a row. Deleted values are looked up
 * as rows pass; if they outgrow memory, each portion is first turned into positions.
 */
final class IcebergRows implements FileRows {
  private final IcebergFile file;
  private final FileSplit split;
  private final StoredColumns stored;
  private final TaskContext context;
  private final StoredValues values;
  private final Map<Integer, ColumnSource> keyColumns = new HashMap<>();
  private @Nullable Reservation memory;
  private long @Nullable [] deleted;
  private @Nullable EqualityKeys keys;

  IcebergRows(IcebergFile file, FileSplit split, StoredColumns stored, TaskContext context) {
    this.file = file;
    this.split = split;
    this.stored = stored;
    this.context = context;
    this.values =
        new StoredValues(file.partition.constants(), file.columns.defaults(), new HashSet<>());
    try {
      if (!file.deletions.isEmpty()) {
        loadDeletions();
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public ColumnMapping mapping() {
    return file.columns.mapping().noting(values.absent());
  }

  @Override
  public @Nullable ColumnSource column(ScanField field) {
    if (field.source() == ScanField.Source.DATA) {
      return source(field.index());
    } else if (field.source() != ScanField.Source.LAYOUT) {
      return null;
    }
    Object value =
        switch (IcebergColumn.values()[field.index()]) {
          case PARTITION__SPEC__ID -> Integer.valueOf(file.specId());
          case PARTITION__HASH -> Long.valueOf(file.partition.hash());
          case SNAPSHOT__ID -> Long.valueOf(file.partition.snapshotId());
          case FILE__PATH, ROW__POSITION -> null;
        };
    return ColumnSource.constant(field.field().type(), value);
  }

  @Override
  public int select(StoredRows batch, int[] rows) {
    int count = batch.size();
    long[] bits = deleted;
    if (bits != null) {
      checkPosition(batch.position() + count - 1);
      count = 0;
      for (int row = 0; row < batch.size(); row++) {
        long position = batch.position() + row;
        rows[count] = row;
        count += (int) (~bits[(int) (position >>> 6)] >>> position) & 1;
      }
    }
    if (keys == null || count == 0) {
      return count;
    }
    Map<Integer, Vector> vectors = new HashMap<>();
    keyColumns.forEach(
        (column, source) -> vectors.put(column, source.load(batch, null, batch.size())));
    IntPredicate isDeleted = keys.test(vectors::get);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      kept += isDeleted.test(rows[i]) ? 0 : 1;
    }
    return kept;
  }

  @Override
  public void close() {
    if (memory != null) {
      memory.close();
    }
  }

  private ColumnSource source(int column) {
    NumberedField field = file.columns.stored(column);
    DataType type = file.columns.schema().get(column).type();
    if (values.constants().containsKey(field.id())) {
      return ColumnSource.constant(type, values.constants().get(field.id()));
    }
    int place = field.type().equals(type) ? stored.declared(column) : stored.extra(field.field());
    if (!values.mayChange(field)) {
      return ColumnSource.stored(place);
    }
    Vector converted = Vector.of(type, 0);
    return (batch, rows, count) -> {
      Vector held = batch.batch().column(place, rows, count);
      if (!values.changes(field)) {
        return held;
      }
      converted.reset();
      converted.ensureCapacity(batch.size());
      for (int i = 0; i < count; i++) {
        int row = rows == null ? i : rows[i];
        converted.set(row, values.convert(field, held.get(row)));
      }
      return converted;
    };
  }

  private void loadDeletions() {
    file.forEachDeletedPosition(split.file().path(), context, this::delete);
    List<Deletion.ByValue> byValue = new ArrayList<>();
    for (Deletion deletion : file.deletions) {
      if (deletion instanceof Deletion.ByValue equality) {
        byValue.add(equality);
      }
    }
    if (!byValue.isEmpty()) {
      EqualityKeys loaded = EqualityKeys.of(context);
      loaded.load(file, byValue, this::deleteMatches);
      loaded.columns().forEach(column -> keyColumns.put(column, source(column)));
      keys = loaded;
    }
  }

  private void deleteMatches(EqualityKeys portion) {
    List<Integer> columns = portion.columns();
    List<ScanField> fields = EqualityKeys.fields(file, columns);
    fields.add(IcebergColumn.ROW__POSITION.field());
    TableReader.read(
        file.withoutDeletions(split),
        fields,
        List.of(),
        context,
        new EachBatch(
            batch -> {
              IntPredicate isDeleted = portion.test(each -> batch.column(columns.indexOf(each)));
              long[] positions = ((LongVector) batch.column(columns.size())).values;
              for (int row = 0; row < batch.size(); row++) {
                if (isDeleted.test(row)) {
                  checkPosition(positions[row]);
                  delete(positions[row]);
                }
              }
            }));
  }

  private void delete(long position) {
    if (position < 0 || position >= file.rows) {
      return;
    }
    if (deleted == null) {
      int words = Math.toIntExact(file.rows / Long.SIZE + 1);
      memory = context.environment().memory().reservation();
      memory.resize((long) Long.BYTES * words);
      deleted = new long[words];
    }
    deleted[(int) (position >>> 6)] |= 1L << position;
  }

  private void checkPosition(long position) {
    if (position >= file.rows) {
      throw ErrorCode.UNREADABLE_FILE.raise(
          split.file().path(),
          "it has more than the " + file.rows + " rows that its manifest says");
    }
  }
}
