package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.NullMask;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Steps through the entries of a leaf below a nested column: their levels, and their values. */
final class LeafCursor {
  private final ChunkPages pages;
  private final Leaf leaf;
  private final int[] repetitions;
  private final int[] definitions;
  private long leftInChunk;
  private int leftInPage;
  private @Nullable PageValues page;
  private Vector values;
  private int entries;
  private int entry;
  private int value;

  LeafCursor(ChunkPages pages, Leaf leaf, long chunkEntries) {
    this.pages = pages;
    this.leaf = leaf;
    this.repetitions = new int[pages.capacity() + NullMask.SLACK];
    this.definitions = new int[pages.capacity() + NullMask.SLACK];
    this.leftInChunk = chunkEntries;
    this.values = Vector.of(leaf.evolution.decodedType(), 0);
  }

  /** The repetition level of the next entry; 0, as for a new row, at the end. */
  int repetition() {
    return entry == entries && leftInChunk == 0 ? 0 : repetitions[current()];
  }

  int definition() {
    return definitions[current()];
  }

  /** Passes an entry, and returns its value if it has one. */
  @Nullable Object next() {
    boolean present = definition() == leaf.node.definition();
    entry++;
    return present ? Values.retain(values.get(value++)) : null;
  }

  private int current() {
    if (entry == entries) {
      refill();
    }
    return entry;
  }

  private void refill() {
    while (leftInPage == 0 || page == null) {
      leftInPage = pages.next();
      page = pages.open();
    }
    entries = Math.min(leftInPage, pages.capacity());
    leftInPage -= entries;
    leftInChunk -= entries;
    if (leaf.node.repetition() > 0) {
      pages.repetitions.read(repetitions, entries);
    }
    if (leaf.node.definition() > 0) {
      pages.definitions.read(definitions, entries);
    }
    int present = 0;
    for (int i = 0; i < entries; i++) {
      present += definitions[i] == leaf.node.definition() ? 1 : 0;
    }
    values = leaf.evolution.apply(page.read(present), present, null, present);
    entry = 0;
    value = 0;
  }
}
