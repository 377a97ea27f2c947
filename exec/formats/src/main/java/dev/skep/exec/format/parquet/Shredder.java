package dev.skep.exec.format.parquet;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the values of a nested column apart into entries for its leaves. */
final class Shredder {
  private final List<Entries> leaves = new ArrayList<>();
  private final SchemaNode column;
  private final DataType type;
  private final int firstChunk;

  /** A page's worth of one leaf's entries; an entry without a value is NULL in the vector. */
  private static final class Entries {
    final Vector values;
    int[] repetitions = {};
    int[] definitions = {};
    int size;

    Entries(DataType type) {
      values = Vector.of(type, 0);
    }

    void add(@Nullable Object value, int repetition, int definition) {
      if (size == repetitions.length) {
        values.ensureCapacity(size + 1);
        repetitions = Arrays.copyOf(repetitions, values.capacity());
        definitions = Arrays.copyOf(definitions, values.capacity());
      }
      values.set(size, value);
      repetitions[size] = repetition;
      definitions[size++] = definition;
    }
  }

  /**
   * @param leafTypes the types of the column's leaves, the first of which is {@code firstChunk}
   */
  Shredder(SchemaNode column, DataType type, int firstChunk, List<DataType> leafTypes) {
    this.column = column;
    this.type = type;
    this.firstChunk = firstChunk;
    leafTypes.forEach(leafType -> leaves.add(new Entries(leafType)));
  }

  /** Adds a page to each of the column's chunks. */
  void write(Vector vector, int rows, List<ChunkWriter> chunks) throws IOException {
    for (int row = 0; row < rows; row++) {
      shred(vector.get(row), column, type, 0);
    }
    for (int i = 0; i < leaves.size(); i++) {
      Entries leaf = leaves.get(i);
      chunks
          .get(firstChunk + i)
          .writePage(leaf.values, leaf.size, rows, leaf.repetitions, leaf.definitions);
    }
  }

  private void shred(@Nullable Object value, SchemaNode node, DataType of, int repetition) {
    if (value == null) {
      addAbsent(node, repetition, node.definition() - 1);
    } else if (of instanceof StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        Object field = ((List<?>) value).get(i);
        shred(field, node.children().get(i), struct.fields().get(i).type(), repetition);
      }
    } else if (of.isNested()) {
      shredCollection(value, node, of, repetition);
    } else {
      leaves.get(node.chunk() - firstChunk).add(value, repetition, node.definition());
    }
  }

  private void shredCollection(Object value, SchemaNode node, DataType of, int repetition) {
    SchemaNode repeated = node.children().get(0);
    Collection<?> items = value instanceof Map<?, ?> map ? map.entrySet() : (List<?>) value;
    if (items.isEmpty()) {
      addAbsent(node, repetition, node.definition());
    }
    int level = repetition;
    for (Object item : items) {
      if (of instanceof MapType map && item instanceof Map.Entry<?, ?> entry) {
        if (entry.getKey() == null) {
          throw ErrorCode.INVALID_VALUE.raise(
              "a map in column '" + column.name() + "' has a NULL key, which Parquet cannot store");
        }
        shred(entry.getKey(), repeated.children().get(0), map.key(), level);
        shred(entry.getValue(), repeated.children().get(1), map.value(), level);
      } else {
        shred(item, repeated.children().get(0), ((ArrayType) of).element(), level);
      }
      level = repeated.repetition();
    }
  }

  private void addAbsent(SchemaNode node, int repetition, int definition) {
    if (node.isLeaf()) {
      leaves.get(node.chunk() - firstChunk).add(null, repetition, definition);
    }
    for (SchemaNode child : node.children()) {
      addAbsent(child, repetition, definition);
    }
  }
}
