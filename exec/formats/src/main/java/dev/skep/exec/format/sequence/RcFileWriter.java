package dev.skep.exec.format.sequence;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.binary.VarInts;
import dev.skep.exec.format.codec.CompressionSettings;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows by column, and writes them in groups. The only other writer is in Hive's own jar.
 */
final class RcFileWriter implements BatchSink {
  private static final int GROUP_BYTES = 4 << 20;

  /** Keeps a group of NULLs, which take no bytes, from growing without end. */
  private static final int GROUP_ROWS = 1 << 20;

  /** A smaller group is kept even when memory is refused. */
  private static final int SMALLEST_GROUP = 1 << 18;

  private final String path;
  private final SyncedOutput out;
  private final @Nullable StreamCodec codec;
  private final List<Column> columns;
  private final Reservation memory;
  private int rows;

  RcFileWriter(String path, List<CellEncoding.Writer> writers, TaskContext context) {
    this.path = path;
    this.codec = CompressionSettings.outputCodec(context.settings());
    this.out =
        new SyncedOutput(context.closeAtEnd(Volume.of(path, context.settings()).create(path)));
    this.memory = context.reserveMemory();
    this.columns = writers.stream().map(Column::new).toList();
    out.bytes.write("RCF\1");
    out.bytes.write(codec == null ? 0 : 1);
    out.endHeader(codec, Map.of(RcFileFormat.COLUMN_COUNT, Integer.toString(columns.size())));
  }

  @Override
  public void accept(Batch batch) {
    long bytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).add(batch.column(i), batch.size());
      bytes += columns.get(i).cells.size();
    }
    rows += batch.size();
    if (bytes >= GROUP_BYTES
        || rows >= GROUP_ROWS
        || (bytes > SMALLEST_GROUP && !memory.tryResize(2 * bytes))) {
      try {
        writeGroup();
      } catch (IOException e) {
        throw FileErrors.unwritable(path, e);
      }
    }
  }

  @Override
  public void finish() {
    try (out;
        memory) {
      if (rows > 0) {
        writeGroup();
      }
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  private void writeGroup() throws IOException {
    ByteBuilder key = new ByteBuilder();
    List<byte[]> values = new ArrayList<>();
    int valueBytes = 0;
    VarInts.write(rows, key);
    for (Column column : columns) {
      column.endRun();
      int plainBytes = column.cells.size();
      byte[] stored = SyncedOutput.drain(column.cells, codec);
      column.cells = new ByteBuilder();
      values.add(stored);
      valueBytes += stored.length;
      VarInts.write(stored.length, key);
      VarInts.write(plainBytes, key);
      VarInts.write(column.lengths.size(), key);
      column.lengths.drainTo(key);
    }
    rows = 0;
    out.markIfDue();
    out.writeInt(key.size() + valueBytes);
    out.writeInt(key.size());
    byte[] storedKey = SyncedOutput.drain(key, codec);
    out.writeInt(storedKey.length);
    out.bytes.write(storedKey);
    for (byte[] stored : values) {
      out.write(stored);
    }
    memory.close();
  }

  private static final class Column {
    ByteBuilder cells = new ByteBuilder();
    final ByteBuilder lengths = new ByteBuilder();
    private final CellEncoding.Writer writer;
    private int runLength;
    private int runCells;

    Column(CellEncoding.Writer writer) {
      this.writer = writer;
    }

    void add(Vector vector, int size) {
      for (int row = 0; row < size; row++) {
        int start = cells.size();
        writer.write(vector, row, cells);
        if (cells.size() - start != runLength) {
          endRun();
          runLength = cells.size() - start;
        }
        runCells++;
      }
    }

    void endRun() {
      if (runCells > 0) {
        VarInts.write(runLength, lengths);
      }
      if (runCells > 1) {
        VarInts.write(~(runCells - 1), lengths);
      }
      runCells = 0;
    }
  }
}
