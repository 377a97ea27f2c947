package dev.skep.exec.format.sequence;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.binary.VarInts;
import dev.skep.exec.format.codec.StreamCodec;
import dev.skep.exec.format.record.Origin;
import dev.skep.exec.format.record.RecordSource;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the values of a SequenceFile of version 6. */
final class SequenceReader implements RecordSource {
  private static final int BATCH_BYTES = 1 << 18;

  private final SyncedInput in;
  private final Records records;
  private final ByteBuilder bytes = new ByteBuilder();
  private final boolean textValues;
  private final boolean inBlocks;
  private final @Nullable StreamCodec codec;

  private ByteBuffer blockValues = ByteBuffer.allocate(0);
  private long leftInBlock;

  SequenceReader(SyncedInput in, Origin origin, Warnings warnings) throws IOException {
    this.in = in;
    this.records = new Records(origin);
    in.readMagic(FileKind.SEQUENCE);
    String keyClass = in.readString();
    // Hive's keys are empty bytes.
    if (!keyClass.equals(SequenceFiles.BYTES) && !keyClass.equals(SequenceFiles.NOTHING)) {
      warnings.dropped("the records' keys were ignored", () -> "they are " + keyClass);
    }
    String valueClass = in.readString();
    textValues = valueClass.equals(SequenceFiles.TEXT);
    if (!textValues && !valueClass.equals(SequenceFiles.BYTES)) {
      throw new IOException("its values are " + valueClass + ", not Text or BytesWritable");
    }
    boolean compressed = in.readBoolean();
    inBlocks = in.readBoolean();
    codec = compressed ? in.readCodec() : null;
    in.readMetadata();
    in.endHeader();
  }

  @Override
  public @Nullable Records next() throws IOException {
    records.advance();
    bytes.clear();
    while (records.count < Batch.ROWS
        && bytes.size() < BATCH_BYTES
        && (leftInBlock > 0 || in.nextRecord())) {
      if (leftInBlock > 0) {
        leftInBlock--;
        add(blockValues);
      } else if (inBlocks) {
        readBlock();
      } else {
        int length = in.readInt();
        int keyLength = in.readInt();
        in.skip(keyLength);
        add(readStored((long) length - keyLength));
      }
    }
    records.data = bytes.array();
    return records.count == 0 ? null : records;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** The keys' lengths, the keys, the values' lengths and the values, each compressed. */
  private void readBlock() throws IOException {
    leftInBlock = in.readVarInt();
    for (int i = 0; i < 3; i++) {
      in.skip(in.readVarInt());
    }
    blockValues = readStored(in.readVarInt());
  }

  private ByteBuffer readStored(long length) throws IOException {
    byte[] stored = in.readBytes(length);
    return ByteBuffer.wrap(codec == null ? stored : codec.decompress(stored));
  }

  private void add(ByteBuffer values) throws IOException {
    long length;
    try {
      length = textValues ? VarInts.read(values) : values.getInt();
    } catch (BufferUnderflowException e) {
      length = -1;
    }
    if (length < 0 || length > values.remaining()) {
      throw in.damaged();
    }
    int start = bytes.extend((int) length);
    values.get(bytes.array(), start, (int) length);
    records.add(start, bytes.size());
    bytes.write('\n');
  }
}
