package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Vector;

/** PLAIN values of one width, of which any can be reached without decoding the others. */
final class FixedValues implements PlainValues {
  private final FixedDecoder decoder;
  private final Vector vector;
  private byte[] page = Bytes.NONE;
  private int position;
  private int limit;

  FixedValues(FixedDecoder decoder, Vector vector) {
    this.decoder = decoder;
    this.vector = vector;
  }

  @Override
  public void reset(Text values) {
    page = values.bytes();
    position = values.start();
    limit = values.end();
  }

  @Override
  public void skip(int count) {
    if ((long) count * decoder.width > limit - position) {
      throw BadFileException.corrupt("a page has too few values");
    }
    position += count * decoder.width;
  }

  @Override
  public Vector read(int count) {
    int start = position;
    skip(count);
    decoder.read(page, start, count, vector);
    return vector;
  }

  @Override
  public Vector scatter(int count, int[] picks, int[] slots, int picked) {
    int start = position;
    skip(count);
    decoder.scatter(page, start, picks, slots, picked, vector);
    return vector;
  }
}
