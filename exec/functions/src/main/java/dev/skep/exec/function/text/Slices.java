package dev.skep.exec.function.text;

import dev.skep.exec.memory.Heap;
import dev.skep.exec.value.Text;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** Parts of one text. Each takes two offsets, and becomes an object only when it is asked for. */
final class Slices extends AbstractList<Text> implements RandomAccess {
  private final Text text;
  private int[] bounds = new int[16];
  private int size;

  Slices(Text text) {
    this.text = text;
  }

  void append(int from, int to) {
    if (2 * size == bounds.length) {
      Heap.checkPiece((long) Integer.BYTES * bounds.length, "the result of split");
      bounds = Arrays.copyOf(bounds, 2 * (size + size / 2));
    }
    bounds[2 * size] = from;
    bounds[2 * size++ + 1] = to;
  }

  @Override
  public Text get(int index) {
    Objects.checkIndex(index, size);
    return text.slice(bounds[2 * index], bounds[2 * index + 1]);
  }

  @Override
  public int size() {
    return size;
  }
}
