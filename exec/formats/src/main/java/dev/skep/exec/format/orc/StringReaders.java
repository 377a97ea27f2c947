package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.type.DataType;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import java.util.PrimitiveIterator;
import org.apache.orc.OrcProto.Stream;
import org.jspecify.annotations.Nullable;

/** Readers of strings and binaries. Their vectors point into the expanded stream. */
final class StringReaders {
  private StringReaders() {}

  static final class Direct implements ValueReader {
    private final StreamInput data;
    private final IntegerDecoder lengths;
    private long[] decoded = {};
    private BytesVector vector;

    Direct(StripeStreams streams, int column, DataType type) {
      this(streams, column, Stream.Kind.DATA, type);
    }

    private Direct(StripeStreams streams, int column, Stream.Kind bytes, DataType type) {
      data = streams.open(column, bytes);
      lengths = streams.integers(column, Stream.Kind.LENGTH, false);
      vector = new BytesVector(type, 0);
    }

    @Override
    public BytesVector read(int count, int capacity, int @Nullable [] picks, int picked) {
      if (decoded.length < capacity) {
        decoded = new long[capacity];
        vector = new BytesVector(vector.type, capacity);
      }
      lengths.read(decoded, count);
      long total = 0;
      long signs = 0;
      for (int i = 0; i < count; i++) {
        total += decoded[i];
        signs |= decoded[i];
      }
      if ((total | signs) >>> (Integer.SIZE - 1) != 0) {
        throw BadFileException.corrupt("a string's length is out of range");
      }
      for (int i = 0, at = data.take((int) total); i < count; i++) {
        vector.starts[i] = at;
        vector.lengths[i] = (int) decoded[i];
        at += (int) decoded[i];
      }
      vector.data = data.data();
      return vector;
    }

    @Override
    public void seek(int group, PrimitiveIterator.OfLong positions) {
      data.seek(positions);
      lengths.seek(positions);
    }
  }

  /** Codes into the stripe's dictionary, which are handed on as they are. */
  static final class Coded implements ValueReader {
    private final IntegerDecoder data;
    private final BytesVector vector;
    private final int entries;
    private long[] decoded = {};
    private int[] codes = {};

    Coded(StripeStreams streams, int column, DataType type) {
      data = streams.integers(column, Stream.Kind.DATA, false);
      entries = streams.dictionarySize(column);
      vector =
          new Direct(streams, column, Stream.Kind.DICTIONARY_DATA, type)
              .read(entries, Math.max(1, entries), null, entries);
    }

    @Override
    public Vector read(int count, int capacity, int @Nullable [] picks, int picked) {
      if (codes.length < capacity) {
        decoded = new long[capacity];
        codes = new int[capacity];
      }
      data.read(decoded, count, picks, picked);
      if ((picks == null ? narrow(count) : narrow(picks, picked)) < 0) {
        throw BadFileException.corrupt("a code lies outside its dictionary");
      }
      vector.codes = codes;
      return vector;
    }

    /** Returns a negative number if a code is out of range. */
    private int narrow(int count) {
      int signs = 0;
      for (int row = 0; row < count; row++) {
        signs |= narrowOne(row);
      }
      return signs;
    }

    private int narrow(int[] picks, int picked) {
      int signs = 0;
      for (int i = 0; i < picked; i++) {
        signs |= narrowOne(picks[i]);
      }
      return signs;
    }

    private int narrowOne(int row) {
      int code = (int) decoded[row];
      codes[row] = code;
      return code | (entries - 1 - code);
    }

    @Override
    public void seek(int group, PrimitiveIterator.OfLong positions) {
      data.seek(positions);
    }
  }
}
