package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.format.columnar.DenseValues;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto.RowIndex;
import org.apache.orc.OrcProto.RowIndexEntry;
import org.apache.orc.OrcProto.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one column of a stripe, and those below it. */
final class TreeWriter {
  final DataType type;
  final ValueWriter values;
  private final StreamOutput presence;
  private final List<TreeWriter> children = new ArrayList<>();
  private final List<ColumnSummary> groups = new ArrayList<>();
  private ColumnSummary summary = ColumnSummary.EMPTY;

  /** Adds this column and those below it to {@code all}, in the order of their numbers. */
  TreeWriter(DataType type, OrcWriteOptions options, List<TreeWriter> all) {
    this.type = type;
    this.values = new ValueWriter(type, options);
    this.presence = options.newStream(Stream.Kind.PRESENT);
    all.add(this);
    for (DataType child : OrcTypes.children(type)) {
      children.add(new TreeWriter(child, options, all));
    }
  }

  /** Adds a group of rows to the root, whose children are a batch's columns. */
  void writeRows(Batch rows) throws IOException {
    for (int i = 0; i < children.size(); i++) {
      children.get(i).write(rows.column(i), rows.size());
    }
    addGroup(new ColumnSummary(new Bounds(null, null, rows.size(), 0), 0));
  }

  /**
   * As {@link #writeRows}, for a root whose last child is a struct. Its fields are the remaining
   * columns; if there are none, it is NULL.
   */
  void writeEvents(Batch events) throws IOException {
    int header = children.size() - 1;
    int size = events.size();
    for (int i = 0; i < header; i++) {
      children.get(i).write(events.column(i), size);
    }
    TreeWriter row = children.get(header);
    if (events.width() == header) {
      row.write(Collections.nCopies(size, null));
    } else {
      row.presence.writeInvertedBits(null, size);
      row.writeRows(events.pick(IntStream.range(header, events.width()).boxed().toList()));
    }
    addGroup(new ColumnSummary(new Bounds(null, null, size, 0), 0));
  }

  private void write(Vector vector, int size) throws IOException {
    presence.writeInvertedBits(vector.nulls, size);
    DenseValues dense = DenseValues.of(vector, size);
    if (dense.vector() instanceof ObjectVector nested) {
      LongSummaryStatistics sizes = writeNested(nested.values, dense.count());
      Bounds bounds = new Bounds(sizes.getMin(), sizes.getMax(), dense.count(), dense.nulls());
      addGroup(
          new ColumnSummary(dense.count() == 0 ? dense.bounds() : bounds, (double) sizes.getSum()));
    } else {
      addGroup(values.write(dense));
    }
  }

  private void addGroup(ColumnSummary group) {
    groups.add(group);
    summary = summary.plus(group);
  }

  /** Returns the sizes of the lists or maps. */
  private LongSummaryStatistics writeNested(Object[] nested, int count) throws IOException {
    List<List<@Nullable Object>> parts = new ArrayList<>();
    children.forEach(child -> parts.add(new ArrayList<>()));
    long[] lengths = new long[count];
    byte[] tags = new byte[count];
    for (int row = 0; row < count; row++) {
      if (nested[row] instanceof Map<?, ?> map) {
        lengths[row] = map.size();
        parts.get(0).addAll(map.keySet());
        parts.get(1).addAll(map.values());
      } else if (nested[row] instanceof UnionValue union) {
        tags[row] = (byte) union.tag();
        parts.get(union.tag()).add(union.value());
      } else if (type instanceof ArrayType) {
        lengths[row] = ((List<?>) nested[row]).size();
        parts.get(0).addAll((List<?>) nested[row]);
      } else {
        for (int field = 0; field < parts.size(); field++) {
          parts.get(field).add(((List<?>) nested[row]).get(field));
        }
      }
    }
    if (type instanceof UnionType) {
      values.stream(Stream.Kind.DATA).writeBytes(tags, count);
    } else if (!(type instanceof StructType)) {
      values.stream(Stream.Kind.LENGTH).writeIntegers(lengths, count, false);
    }
    for (int i = 0; i < parts.size(); i++) {
      children.get(i).write(parts.get(i));
    }
    return Arrays.stream(lengths).summaryStatistics();
  }

  private void write(List<@Nullable Object> boxed) throws IOException {
    Vector vector = Vector.of(type, boxed.size());
    for (int row = 0; row < boxed.size(); row++) {
      vector.set(row, boxed.get(row));
    }
    write(vector, boxed.size());
  }

  ColumnSummary summary() {
    return summary;
  }

  long sizeInBytes() {
    return presence.length() + values.sizeInBytes() + 512L * groups.size();
  }

  /** The streams that the file gets; there is none for presence if nothing is NULL. */
  List<StreamOutput> streams() {
    List<StreamOutput> streams = new ArrayList<>(values.streams());
    if (summary.bounds().nulls() > 0) {
      streams.add(0, presence);
    }
    return streams;
  }

  /** To be taken before a dictionary is written, whose streams have no positions. */
  RowIndex index() {
    RowIndex.Builder index = RowIndex.newBuilder();
    List<StreamOutput> streams = streams();
    for (int group = 0; group < groups.size(); group++) {
      RowIndexEntry.Builder entry = RowIndexEntry.newBuilder();
      for (StreamOutput stream : streams) {
        entry.addAllPositions(stream.positions(group));
      }
      index.addEntry(entry.setStatistics(groups.get(group).toStatistics(type)));
    }
    return index.build();
  }
}
