package dev.skep.exec.scan;

import dev.skep.exec.format.ColumnMapping;
import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.ColumnSource;
import dev.skep.exec.format.ComputedRows;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileReading;
import dev.skep.exec.format.FileRows;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StoredColumns;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.setting.Settings;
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
public final class TableReader implements StoredColumns {
  private static final FileRows ALL_ROWS = new FileRows() {};

  private final TableSplit split;
  private final TaskContext context;
  private final List<Field> schema;
  private final int declaredCount;
  private final List<Integer> columns = new ArrayList<>();

  private @Nullable LineOffsets offsets;

  private TableReader(TableSplit split, List<ScanField> fields, TaskContext context) {
    this.split = split;
    this.context = context;
    this.schema = schemaToRead(split, fields);
    this.declaredCount = schema.size();
  }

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
    FileReading reading = split.reading();
    if (reading instanceof ComputedRows computed) {
      computed.push(fields, context, sink);
      return;
    }
    TableReader reader = new TableReader(split, fields, context);
    try (FileRows rows =
        reading == null ? ALL_ROWS : reading.open(split.split(), reader, context)) {
      reader.push(rows, fields, ranges, sink);
    }
  }

  /** Whether byte ranges of the split's file can be read apart, for these fields. */
  public static boolean splittable(TableSplit split, List<ScanField> fields, Settings settings) {
    if (split.reading() instanceof ComputedRows) {
      return false;
    }
    FileFormat format = Formats.of(split.storage());
    return (format.locatesRows() || !needsPositions(split, fields))
        && format.splittable(split.split().file(), split.storage(), settings);
  }

  @Override
  public int declared(int index) {
    if (!columns.contains(index)) {
      columns.add(index);
    }
    return columns.indexOf(index);
  }

  @Override
  public int extra(Field field) {
    if (schema.lastIndexOf(field) < declaredCount) {
      schema.add(field);
    }
    return declared(schema.lastIndexOf(field));
  }

  private void push(
      FileRows rows, List<ScanField> fields, List<ColumnRange> ranges, BatchSink sink) {
    List<ColumnSource> sources = new ArrayList<>();
    boolean asStored = true;
    for (ScanField field : fields) {
      ColumnSource own = rows.column(field);
      ColumnSource source = own != null ? own : source(field);
      asStored &= source instanceof ColumnSource.Stored stored && stored.column() == sources.size();
      sources.add(source);
    }
    List<ColumnRange> storedRanges = new ArrayList<>();
    for (ColumnRange range : ranges) {
      if (sources.get(range.column()) instanceof ColumnSource.Stored stored) {
        storedRanges.add(new ColumnRange(stored.column(), range.low(), range.high()));
      }
    }
    BatchSink first = sink;
    if (needsPositions(split, fields)) {
      first = new LiveRows(rows, sources, sink);
    } else if (!asStored) {
      first = new TableColumns(sources, sink);
    }
    FileReading reading = split.reading();
    ColumnMapping mapping = rows.mapping();
    if (mapping == null && reading != null) {
      mapping = reading.mapping();
    }
    ReadRequest request = new ReadRequest(split.storage(), schema, columns, storedRanges, mapping);
    if (offsets != null) {
      offsets.read(split.split(), request, context, first);
    } else {
      Formats.of(split.storage()).read(split.split(), request, context, first);
    }
  }

  private ColumnSource source(ScanField field) {
    DataType type = field.field().type();
    return switch (field.source()) {
      case DATA -> field.index() < declaredCount ? data(field) : ColumnSource.constant(type, null);
      case PARTITION -> ColumnSource.constant(type, split.partitionValues().get(field.index()));
      case FILE_NAME -> ColumnSource.constant(type, Text.of(split.split().file().path()));
      case OFFSET -> {
        offsets = offsets == null ? new LineOffsets() : offsets;
        yield offsets;
      }
      case POSITION -> ColumnSource.position();
      case LAYOUT -> ColumnSource.constant(type, null);
    };
  }

  private ColumnSource data(ScanField field) {
    DataType stored = schema.get(field.index()).type();
    DataType type = field.field().type();
    int column = declared(field.index());
    return stored.equals(type)
        ? ColumnSource.stored(column)
        : new TableColumns.Converted(
            column, TypeChange.of(stored, field.field(), context), Vector.of(type, 0));
  }

  private static boolean needsPositions(TableSplit split, List<ScanField> fields) {
    boolean needed = split.reading() != null;
    for (ScanField field : fields) {
      needed |= field.source() == ScanField.Source.POSITION;
    }
    return needed;
  }

  private static List<Field> schemaToRead(TableSplit split, List<ScanField> fields) {
    List<Field> schema = new ArrayList<>(split.schema());
    if (FormatDescriptor.ofInput(split.storage())
        .has(FormatDescriptor.Trait.READ_BY_TABLE_COLUMNS)) {
      for (ScanField field : fields) {
        if (field.source() == ScanField.Source.DATA) {
          while (schema.size() <= field.index()) {
            schema.add(new Field("_col" + schema.size(), PrimitiveType.STRING));
          }
          schema.set(field.index(), field.field());
        }
      }
    }
    return schema;
  }
}
