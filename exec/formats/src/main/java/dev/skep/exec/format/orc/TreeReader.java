package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.Evolution;
import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Vector;
import java.util.PrimitiveIterator;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.Type;
import org.jspecify.annotations.Nullable;

/** Reads one column of a stripe, at any depth: its values, moved apart where it has NULLs. */
final class TreeReader {
  private final StripeStreams streams;
  private final int column;
  private final ValueReader values;
  private final @Nullable Evolution evolution;
  private final @Nullable ByteDecoder presence;
  private final NullMask mask = new NullMask();
  private int capacity;

  TreeReader(StripeStreams streams, int column, Field declared, TaskContext context) {
    Type type = streams.tail.footer.getTypes(column);
    DataType stored = OrcTypes.primitive(type);
    this.streams = streams;
    this.column = column;
    if (stored == null) {
      evolution = null;
      values = NestedReader.of(streams, column, declared, context);
    } else {
      evolution = evolution(stored, declared, streams.tail, context);
      values = primitive(streams, column, stored, evolution.decodedType());
    }
    presence =
        streams.has(column, Stream.Kind.PRESENT)
            ? new ByteDecoder(streams.open(column, Stream.Kind.PRESENT))
            : null;
  }

  static Evolution evolution(DataType stored, Field declared, FileTail tail, TaskContext context) {
    return new Evolution(
        stored, OrcCasts.of(stored, declared.type(), tail.proleptic), declared, context);
  }

  /** The next {@code size} rows, of which only {@code rows} must be valid; null for all. */
  Vector read(int size, int @Nullable [] rows, int count) {
    Vector vector = decode(size, rows, count);
    return evolution == null ? vector : evolution.apply(vector, size, rows, count);
  }

  void seek(int group) {
    PrimitiveIterator.OfLong positions = streams.positions(column, group);
    if (presence != null) {
      presence.seekBits(positions);
    }
    values.seek(group, positions);
  }

  private Vector decode(int size, int @Nullable [] rows, int count) {
    if (size > capacity) {
      capacity = Math.max(size, capacity * 2);
    }
    int present = size;
    if (presence != null) {
      mask.clear(size, capacity);
      presence.readBits(mask, size);
      present = mask.values();
    }
    if (present == size) {
      Vector vector = values.read(size, capacity, rows, count);
      vector.nulls = null;
      return vector;
    }
    int picked = mask.select(rows, count);
    Vector vector = values.read(present, capacity, rows == null ? null : mask.picks(), picked);
    mask.spread(vector, picked);
    vector.nulls = picked == count ? null : mask.nulls();
    return vector;
  }

  private static ValueReader primitive(
      StripeStreams streams, int column, DataType stored, DataType decoded) {
    if (stored.layout() == Layout.BYTES) {
      return streams.dictionarySize(column) < 0
          ? new StringReaders.Direct(streams, column, decoded)
          : new StringReaders.Coded(streams, column, decoded);
    } else if (stored instanceof DecimalType decimal) {
      return new DecimalReader(streams, column, decimal, decoded);
    }
    return switch ((PrimitiveType) stored) {
      case BOOLEAN, TINYINT -> new NumberReaders.Small(streams, column, stored, decoded);
      case FLOAT, DOUBLE -> new NumberReaders.Floating(streams, column, stored, decoded);
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> new TimestampReader(streams, column, decoded);
      default -> new NumberReaders.Integers(streams, column, decoded);
    };
  }
}
