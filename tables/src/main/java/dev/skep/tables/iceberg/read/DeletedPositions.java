package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ListedFile;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import org.roaringbitmap.IntConsumer;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Reads the positions that delete files and deletion vectors give for one data file. */
record DeletedPositions(String dataFile, TaskContext context) {
  private static final NumberedField PATH =
      NumberedField.required(2147483546, "file_path", PrimitiveType.STRING);
  private static final NumberedField POSITION =
      NumberedField.required(2147483545, "pos", PrimitiveType.BIGINT);
  private static final FieldIds COLUMNS =
      new FieldIds(
          List.of(PATH, POSITION),
          Map.of(PATH.id(), List.of(PATH.name()), POSITION.id(), List.of(POSITION.name())));

  private static final int VECTOR_MAGIC = 0xD1D33964;

  /** An equality delete gives none. */
  void forEach(Deletion deletion, LongConsumer action) {
    if (deletion instanceof Deletion.ByPosition file) {
      readRows(file, action);
    } else if (deletion instanceof Deletion.ByBitmap vector) {
      try (Reservation memory = context.environment().memory().reservation();
          InputFile in = new ListedFile(vector.file(), context.settings())) {
        memory.resize(vector.length());
        byte[] blob = new byte[vector.length()];
        in.readFully(vector.offset(), blob, 0, blob.length);
        readBitmaps(ByteBuffer.wrap(blob), action);
      } catch (IOException e) {
        throw FileErrors.unreadable(vector.file().path(), e);
      }
    }
  }

  /** The rows are sorted by path, so the reader skips most of those for other files. */
  private void readRows(Deletion.ByPosition deletion, LongConsumer action) {
    Text path = Text.of(dataFile);
    ReadRequest request =
        new ReadRequest(
            deletion.format(),
            List.of(PATH.field(), POSITION.field()),
            List.of(0, 1),
            List.of(new ColumnRange(0, path, path)),
            COLUMNS);
    Formats.of(deletion.format())
        .read(
            new FileSplit(deletion.file(), 0, deletion.file().length()),
            request,
            context,
            new EachBatch(
                batch -> {
                  Vector paths = batch.column(0);
                  LongVector positions = (LongVector) batch.column(1);
                  for (int row = 0; row < batch.size(); row++) {
                    if (path.equals(paths.get(row)) && !positions.isNull(row)) {
                      action.accept(positions.values[row]);
                    }
                  }
                }));
  }

  /**
   * A length, the magic, a count of Roaring bitmaps, each after the upper half of its positions,
   * and a checksum of all but the length. The length and the checksum are big-endian.
   */
  private static void readBitmaps(ByteBuffer blob, LongConsumer action) throws IOException {
    int length = blob.remaining() - 2 * Integer.BYTES;
    if (length < Integer.BYTES + Long.BYTES
        || blob.getInt() != length
        || blob.getInt() != VECTOR_MAGIC) {
      throw new IOException("it has no deletion vector where the manifest says");
    }
    CRC32 checksum = new CRC32();
    checksum.update(blob.slice(Integer.BYTES, length));
    if ((int) checksum.getValue() != blob.getInt(Integer.BYTES + length)) {
      throw new IOException("a deletion vector does not match its checksum");
    }
    blob.order(ByteOrder.LITTLE_ENDIAN);
    for (long left = blob.getLong(); left > 0; left--) {
      long upper = (long) blob.getInt() << Integer.SIZE;
      ImmutableRoaringBitmap bitmap = new ImmutableRoaringBitmap(blob.slice());
      bitmap.forEach((IntConsumer) lower -> action.accept(upper | Integer.toUnsignedLong(lower)));
      blob.position(blob.position() + bitmap.serializedSizeInBytes());
    }
  }
}
