package dev.skep.hive.format;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.RecordSource;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * The values that a table's InputFormat finds in one file, in all the splits that it makes of it.
 */
final class UserInput implements RecordSource {
  private static final int BATCH_BYTES = 1 << 18;

  private final UserTable table;
  private final String whose;
  private final InputFormat<Object, Writable> format;
  private final Iterator<InputSplit> splits;
  private final Records records;
  private final ByteBuilder bytes = new ByteBuilder();
  private @Nullable Open open;
  private long valuesRead;

  private record Open(RecordReader<Object, Writable> reader, Object key, Writable value) {}

  @SuppressWarnings("unchecked") // Hive demands Writable values, and ignores keys.
  UserInput(UserTable table, FileEntry file) {
    this.table = table;
    this.whose = table.storage.inputFormat() + " on " + file.path();
    this.format = table.instantiate(table.storage.inputFormat(), InputFormat.class);
    this.records = new Records(new Origin(file.path(), "record", 0));
    // Hadoop takes an input path for a pattern.
    FileInputFormat.setInputPaths(
        table.job, new Path(file.path().replaceAll("[*?\\[{\\\\]", "\\\\$0")));
    this.splits = UserTable.guard(whose, () -> List.of(format.getSplits(table.job, 1)).iterator());
  }

  /** Where the last value lay. */
  String place() {
    return records.origin().locate(valuesRead - 1);
  }

  /** Valid until the next call; null at the end. */
  @Nullable Writable nextValue() {
    return UserTable.<Optional<Writable>>guard(whose, this::advance).orElse(null);
  }

  @Override
  public @Nullable Records next() {
    records.advance();
    bytes.clear();
    Writable value;
    while (records.count < Batch.ROWS
        && bytes.size() < BATCH_BYTES
        && (value = nextValue()) != null) {
      int start = bytes.size();
      LineSerDe.append(value, whose, bytes);
      records.add(start, bytes.size());
      bytes.write('\n');
    }
    records.data = bytes.array();
    return records.count == 0 ? null : records;
  }

  @Override
  public void close() throws IOException {
    Open closing = open;
    open = null;
    if (closing != null) {
      closing.reader().close();
    }
  }

  private Optional<Writable> advance() throws IOException {
    while (open == null || !open.reader().next(open.key(), open.value())) {
      close();
      if (!splits.hasNext()) {
        return Optional.empty();
      }
      RecordReader<Object, Writable> reader =
          format.getRecordReader(splits.next(), table.job, Reporter.NULL);
      open = new Open(reader, reader.createKey(), reader.createValue());
    }
    valuesRead++;
    return Optional.of(open.value());
  }
}
