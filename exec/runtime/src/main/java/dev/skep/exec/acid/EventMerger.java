package dev.skep.exec.acid;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.format.orc.EventColumns;
import dev.skep.exec.operator.SortColumn;
import dev.skep.exec.operator.Sorter;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the files of a compaction, each from those of one bucket. Rows keep their keys. */
public record EventMerger(StorageFormat storage, List<Field> schema, TaskContext context) {
  private static final List<ScanField> HEADER =
      Stream.of(
              AcidColumn.WRITE_ID,
              AcidColumn.BUCKET,
              AcidColumn.ROW_NUMBER,
              AcidColumn.CURRENT_WRITE_ID)
          .map(AcidColumn::field)
          .toList();

  /**
   * Joins the live rows of files whose keys ascend from each to the next.
   *
   * @return how many they are
   */
  public long mergeRows(List<TableFile> files, String path) {
    List<ScanField> fields = new ArrayList<>(HEADER);
    for (int i = 0; i < schema.size(); i++) {
      fields.add(new ScanField(ScanField.Source.DATA, i, schema.get(i)));
    }
    EventWriter writer = new EventWriter(path, EventColumns.DELTA, storage, schema, context);
    for (TableFile file : files) {
      FileSplit whole = new FileSplit(file.entry(), 0, file.entry().length());
      TableReader.read(
          new TableSplit(whole, storage, schema, List.of(), file.reading()),
          fields,
          List.of(),
          context,
          writer);
    }
    writer.finish();
    return writer.rows();
  }

  /**
   * Sorts the valid events of delete files into one.
   *
   * @return how many they are
   */
  public long mergeDeletes(List<EventFile> files, String path) {
    Sorter sorter =
        new Sorter(
            HEADER.stream().map(field -> field.field().type()).toList(),
            SortColumn.grouping(List.of(0, 1, 2)),
            context);
    for (EventFile file : files) {
      file.readKeys(
          RowKey.FIRST,
          RowKey.LAST,
          context,
          batch -> {
            long[] deleters = ((LongVector) batch.column(3)).values;
            int[] valid =
                IntStream.range(0, batch.size())
                    .filter(row -> file.isValid(deleters[row]))
                    .toArray();
            sorter.add(batch, valid, 0, valid.length);
          });
    }
    EventWriter writer = new EventWriter(path, EventColumns.DELETE_DELTA, storage, schema, context);
    sorter.drainTo(writer);
    writer.finish();
    return writer.rows();
  }
}
