package dev.skep.exec.scan;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.scan.FormatDescriptor.Trait;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a split as rows of its table, whatever columns its partition was written with. */
public final class TableReader {
  private TableReader() {}

  /**
   * Pushes the split's rows while the sink wants more. Does not finish the sink.
   *
   * @param ranges their columns are indexes into {@code fields}
   */
  public static void read(
      TableSplit split,
      List<ScanField> fields,
      List<ColumnRange> ranges,
      TaskContext context,
      BatchSink sink) {
    List<Field> schema = schemaToRead(split, fields);
    List<Integer> columns = new ArrayList<>();
    List<ColumnRange> storedRanges = new ArrayList<>();
    List<TableColumns.Source> sources = new ArrayList<>();
    boolean asStored = true;
    for (ScanField field : fields) {
      DataType type = field.field().type();
      if (field.source() != ScanField.Source.DATA || field.index() >= schema.size()) {
        sources.add(new TableColumns.Constant(type, constant(split, field)));
        asStored = false;
        continue;
      }
      int column = columns.size();
      columns.add(field.index());
      DataType stored = schema.get(field.index()).type();
      if (stored.equals(type)) {
        for (ColumnRange range : ranges) {
          if (range.column() == sources.size()) {
            storedRanges.add(new ColumnRange(column, range.low(), range.high()));
          }
        }
        sources.add(new TableColumns.Stored(column));
      } else {
        sources.add(
            new TableColumns.Converted(
                column, TypeChange.of(stored, field.field(), context), Vector.of(type, 0)));
        asStored = false;
      }
    }
    ReadRequest request = new ReadRequest(split.storage(), schema, columns, storedRanges);
    Formats.of(split.storage())
        .read(split.split(), request, context, asStored ? sink : new TableColumns(sources, sink));
  }

  private static List<Field> schemaToRead(TableSplit split, List<ScanField> fields) {
    if (!FormatDescriptor.ofInput(split.storage()).has(Trait.READ_BY_TABLE_COLUMNS)) {
      return split.schema();
    }
    List<Field> schema = new ArrayList<>(split.schema());
    for (ScanField field : fields) {
      if (field.source() == ScanField.Source.DATA) {
        while (schema.size() <= field.index()) {
          schema.add(new Field("_col" + schema.size(), PrimitiveType.STRING));
        }
        schema.set(field.index(), field.field());
      }
    }
    return schema;
  }

  private static @Nullable Object constant(TableSplit split, ScanField field) {
    return switch (field.source()) {
      case DATA -> null;
      case PARTITION -> split.partitionValues().get(field.index());
      case FILE_NAME -> Text.of(split.split().file().path());
    };
  }
}
