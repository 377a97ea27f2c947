package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;

/** PLAIN byte arrays, each behind its length. The vector points into the page. */
final class ByteArrayValues implements PlainValues {
  private final BytesVector vector;
  private int position;
  private int limit;

  ByteArrayValues(BytesVector vector) {
    this.vector = vector;
  }

  @Override
  public void reset(Text values) {
    vector.data = values.bytes();
    position = values.start();
    limit = values.end();
  }

  @Override
  public void skip(int count) {
    byte[] page = vector.data;
    int at = position;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int length = Bytes.halfWord(page, at);
      signs |= length;
      at += Integer.BYTES + length;
    }
    moveTo(at, signs);
  }

  @Override
  public Vector read(int count) {
    byte[] page = vector.data;
    int[] starts = vector.starts;
    int[] lengths = vector.lengths;
    int at = position;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int length = Bytes.halfWord(page, at);
      signs |= length;
      starts[i] = at + Integer.BYTES;
      lengths[i] = length;
      at += Integer.BYTES + length;
    }
    moveTo(at, signs);
    return vector;
  }

  @Override
  public Vector scatter(int count, int[] picks, int[] slots, int picked) {
    read(count);
    // A value's row is never before its place among the values, so go backwards.
    for (int i = picks == slots ? -1 : picked - 1; i >= 0; i--) {
      vector.starts[slots[i]] = vector.starts[picks[i]];
      vector.lengths[slots[i]] = vector.lengths[picks[i]];
    }
    return vector;
  }

  private void moveTo(int at, int signs) {
    if (signs < 0 || at < position || at > limit) {
      throw BadFileException.corrupt("a string runs past the end of its page");
    }
    position = at;
  }
}
