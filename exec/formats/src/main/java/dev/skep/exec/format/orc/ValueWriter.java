package dev.skep.exec.format.orc;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.columnar.Bounds;
import dev.skep.exec.format.columnar.DenseValues;
import dev.skep.exec.format.columnar.Dictionary;
import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.DoubleVector;
import dev.skep.exec.vector.LongVector;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.vector.WideVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream;
import org.jspecify.annotations.Nullable;

/** Encodes the values of one column of a stripe, a group of rows at a time. */
final class ValueWriter {
  /** A reader holds a whole dictionary, so strings that are longer on average get none. */
  private static final int LONGEST_CODED = 1 << 14;

  private final DataType type;
  private final OrcWriteOptions options;

  /** In the order of their first use, which is that of their positions in the index. */
  private final Map<Stream.Kind, StreamOutput> streams = new LinkedHashMap<>();

  private @Nullable Dictionary dictionary;

  ValueWriter(DataType type, OrcWriteOptions options) {
    this.type = type;
    this.options = options;
  }

  StreamOutput stream(Stream.Kind kind) {
    return streams.computeIfAbsent(kind, options::newStream);
  }

  List<StreamOutput> streams() {
    return List.copyOf(streams.values());
  }

  long sizeInBytes() {
    long bytes = dictionary == null ? 0 : dictionary.sizeInBytes() * 3 / 2;
    for (StreamOutput stream : streams.values()) {
      bytes += stream.length();
    }
    return bytes;
  }

  /** Writes the values of a primitive type, and may overwrite them. */
  ColumnSummary write(DenseValues given) throws IOException {
    DenseValues values = toStored(given);
    int count = values.count();
    double sum = 0;
    if (values.vector() instanceof BytesVector strings) {
      for (int i = 0; i < count; i++) {
        sum += strings.lengths[i];
      }
      return new ColumnSummary(writeStrings(values, sum), sum);
    } else if (values.vector() instanceof DoubleVector doubles) {
      sum = Arrays.stream(doubles.values, 0, count).sum();
      stream(Stream.Kind.DATA).writeRaw(out -> writeFloating(doubles.values, count, out));
    } else if (type instanceof DecimalType decimal) {
      long[] scales = new long[count];
      Arrays.fill(scales, decimal.scale());
      stream(Stream.Kind.DATA).writeRaw(out -> writeVarints(values.vector(), count, out));
      stream(Stream.Kind.SECONDARY).writeIntegers(scales, count, true);
    } else if (values.vector() instanceof WideVector times) {
      writeTimestamps(times, count);
    } else {
      long[] longs = ((LongVector) values.vector()).values;
      sum = type == PrimitiveType.BOOLEAN ? Arrays.stream(longs, 0, count).sum() : 0;
      writeLongs(longs, count);
    }
    return new ColumnSummary(values.bounds(), sum);
  }

  /** Ends the stripe, by writing the dictionary if there is one. */
  ColumnEncoding finish() throws IOException {
    ColumnEncoding.Builder encoding = ColumnEncoding.newBuilder();
    if (dictionary != null) {
      writeDirectly(dictionary.entries(), Stream.Kind.DICTIONARY_DATA);
      encoding.setDictionarySize(dictionary.size());
      return encoding.setKind(ColumnEncoding.Kind.DICTIONARY_V2).build();
    }
    return switch (OrcTypes.kind(type)) {
      case BOOLEAN, BYTE, FLOAT, DOUBLE, STRUCT, UNION ->
          encoding.setKind(ColumnEncoding.Kind.DIRECT).build();
      default -> encoding.setKind(ColumnEncoding.Kind.DIRECT_V2).build();
    };
  }

  /** Chars are padded, and days are in the file's calendar. */
  private DenseValues toStored(DenseValues values) {
    Vector vector = values.vector();
    int count = values.count();
    if (type instanceof CharType fixed) {
      return new DenseValues(
          pad((BytesVector) vector, count, fixed.length()), count, values.nulls());
    } else if (type == PrimitiveType.DATE && !options.proleptic()) {
      long[] days = ((LongVector) vector).values;
      for (int i = 0; i < count; i++) {
        days[i] = HybridCalendar.toHybrid(days[i]);
      }
    } else if (vector instanceof WideVector times && !(type instanceof DecimalType)) {
      for (int i = 0; i < count; i++) {
        if (times.high[i] == -1 && times.low[i] >= TimestampReader.NANOS_PER_MILLI) {
          Object time = times.get(i);
          options
              .warnings()
              .add(
                  "timestamps in the last second of 1969, which ORC cannot hold, became a second later",
                  () -> String.valueOf(time));
          times.high[i] = 0;
        } else if (!options.proleptic()) {
          times.high[i] = HybridCalendar.secondsToHybrid(times.high[i]);
        }
      }
    }
    return values;
  }

  private static BytesVector pad(BytesVector strings, int count, int length) {
    BytesVector padded = new BytesVector(strings.type, count);
    ByteBuilder text = new ByteBuilder();
    for (int row = 0; row < count; row++) {
      text.clear();
      text.write(strings.data, strings.starts[row], strings.lengths[row]);
      int characters = 0;
      for (int i = 0; i < text.size(); i++) {
        characters += (text.array()[i] & 0xc0) == 0x80 ? 0 : 1;
      }
      for (; characters < length; characters++) {
        text.write(' ');
      }
      padded.set(row, text.array(), 0, text.size());
    }
    return padded;
  }

  private void writeLongs(long[] values, int count) throws IOException {
    StreamOutput data = stream(Stream.Kind.DATA);
    if (type == PrimitiveType.BOOLEAN) {
      boolean[] falses = new boolean[count];
      for (int i = 0; i < count; i++) {
        falses[i] = values[i] == 0;
      }
      data.writeInvertedBits(falses, count);
    } else if (type == PrimitiveType.TINYINT) {
      byte[] bytes = new byte[count];
      for (int i = 0; i < count; i++) {
        bytes[i] = (byte) values[i];
      }
      data.writeBytes(bytes, count);
    } else {
      data.writeIntegers(values, count, true);
    }
  }

  /** The stripe's first group decides whether there is a dictionary. */
  private Bounds writeStrings(DenseValues values, double bytes) throws IOException {
    Dictionary known = dictionary;
    if (streams.isEmpty()
        && type != PrimitiveType.BINARY
        && bytes < (double) LONGEST_CODED * values.count()) {
      known = new Dictionary(type);
    }
    if (known != null) {
      int[] codes = known.encode(values);
      if (dictionary != null || known.size() <= options.mostDistinct() * codes.length) {
        dictionary = known;
        stream(Stream.Kind.DATA).writeIntegers(widen(codes, codes.length), codes.length, false);
        return known.bounds(values, codes);
      }
    }
    writeDirectly(values, Stream.Kind.DATA);
    return values.bounds();
  }

  private void writeDirectly(DenseValues values, Stream.Kind bytes) throws IOException {
    BytesVector strings = (BytesVector) values.vector();
    int count = values.count();
    stream(bytes)
        .writeRaw(
            out -> {
              for (int i = 0; i < count; i++) {
                out.write(strings.data, strings.starts[i], strings.lengths[i]);
              }
            });
    stream(Stream.Kind.LENGTH).writeIntegers(widen(strings.lengths, count), count, false);
  }

  private void writeFloating(double[] values, int count, ByteBuilder out) {
    for (int i = 0; i < count; i++) {
      if (type == PrimitiveType.FLOAT) {
        out.writeLittleEndian(Float.floatToRawIntBits((float) values[i]), Float.BYTES);
      } else {
        out.writeLittleEndian(Double.doubleToRawLongBits(values[i]), Double.BYTES);
      }
    }
  }

  private static void writeVarints(Vector decimals, int count, ByteBuilder out) {
    for (int i = 0; i < count; i++) {
      if (decimals instanceof WideVector wide) {
        long sign = wide.high[i] >> 63;
        long high = (wide.high[i] << 1 | wide.low[i] >>> 63) ^ sign;
        long low = wide.low[i] << 1 ^ sign;
        for (; high != 0; high >>>= 7) {
          out.write((int) low | 0x80);
          low = low >>> 7 | high << 57;
        }
        out.writeVarint(low);
      } else {
        out.writeVarint(IntegerRuns.zigzag(((LongVector) decimals).values[i]));
      }
    }
  }

  /** See {@link TimestampReader}. */
  private void writeTimestamps(WideVector times, int count) throws IOException {
    long[] seconds = new long[count];
    long[] nanos = new long[count];
    for (int i = 0; i < count; i++) {
      long rest = times.low[i];
      boolean roundedUp = times.high[i] < 0 && rest >= TimestampReader.NANOS_PER_MILLI;
      seconds[i] = times.high[i] + (roundedUp ? 1 : 0) - TimestampReader.BASE_SECONDS;
      int zeros = 0;
      if (rest != 0 && rest % 100 == 0) {
        for (rest /= 100, zeros = 1; rest % 10 == 0 && zeros < 7; zeros++) {
          rest /= 10;
        }
      }
      nanos[i] = rest << 3 | zeros;
    }
    stream(Stream.Kind.DATA).writeIntegers(seconds, count, true);
    stream(Stream.Kind.SECONDARY).writeIntegers(nanos, count, false);
  }

  private static long[] widen(int[] values, int count) {
    long[] longs = new long[count];
    for (int i = 0; i < count; i++) {
      longs[i] = values[i];
    }
    return longs;
  }
}
