package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The values of equality deletes, as far as memory holds them. NULL equals NULL here. A task keeps
 * one instance, since the files that it reads in turn mostly have the same deletes.
 */
final class EqualityKeys {
  /** A hash set's entry, and a list. */
  private static final int BYTES_PER_KEY = 96;

  /** The part of what a statement may use that one task's keys take at most. */
  private static final int SHARE_OF_MEMORY = 4;

  private final TaskContext context;
  private final Reservation memory;

  /** By the paths to the fields that make a key. */
  private final Map<List<List<Integer>>, Set<@Nullable Object>> keys = new HashMap<>();

  private long bytes;

  /** What the keys are, if they are all in memory. */
  private List<Object> complete = List.of();

  private EqualityKeys(TaskContext context) {
    this.context = context;
    this.memory = context.reserveMemory();
  }

  static EqualityKeys of(TaskContext context) {
    return (EqualityKeys)
        context.sharedState().computeIfAbsent(EqualityKeys.class, key -> new EqualityKeys(context));
  }

  /**
   * Replaces the keys.
   *
   * @param whenFull applies the keys so far, which are then forgotten
   */
  void load(IcebergFile file, List<Deletion.ByValue> deletions, Consumer<EqualityKeys> whenFull) {
    List<Object> wanted = List.of(file.columns, deletions);
    if (wanted.equals(complete)) {
      return;
    }
    clear();
    complete = wanted;
    for (Deletion.ByValue deletion : deletions) {
      List<List<Integer>> paths = deletion.fieldIds().stream().map(file.columns::pathTo).toList();
      List<Integer> columns = columnsOf(List.of(paths));
      Consumer<Batch> action =
          batch -> {
            add(paths, batch.size(), column -> batch.column(columns.indexOf(column)));
            if (bytes > context.grantedBytes() / SHARE_OF_MEMORY || !memory.tryResize(bytes)) {
              whenFull.accept(this);
              clear();
            }
          };
      TableReader.read(
          file.asRows(deletion), fields(file, columns), List.of(), context, new EachBatch(action));
    }
  }

  /** The columns that {@link #test} needs. */
  List<Integer> columns() {
    return columnsOf(List.copyOf(keys.keySet()));
  }

  /** Whether a row of a batch is deleted. The function gives the batch's columns. */
  IntPredicate test(IntFunction<Vector> columns) {
    IntPredicate any = row -> false;
    for (var entry : keys.entrySet()) {
      List<List<Integer>> paths = entry.getKey();
      Set<@Nullable Object> deleted = entry.getValue();
      Vector[] vectors = vectors(paths, columns);
      any = any.or(row -> deleted.contains(key(paths, vectors, row)));
    }
    return any;
  }

  static List<ScanField> fields(IcebergFile file, List<Integer> columns) {
    List<ScanField> fields = new ArrayList<>();
    for (int column : columns) {
      fields.add(new ScanField(ScanField.Source.DATA, column, file.columns.schema().get(column)));
    }
    return fields;
  }

  private void add(List<List<Integer>> paths, int rows, IntFunction<Vector> columns) {
    Set<@Nullable Object> deleted = keys.computeIfAbsent(paths, unused -> new HashSet<>());
    Vector[] vectors = vectors(paths, columns);
    for (int row = 0; row < rows; row++) {
      Object key = Values.retain(key(paths, vectors, row));
      if (deleted.add(key)) {
        bytes += BYTES_PER_KEY + Values.sizeInBytes(key);
      }
    }
  }

  private void clear() {
    keys.clear();
    bytes = 0;
    complete = List.of();
    memory.resize(0);
  }

  private static List<Integer> columnsOf(List<List<List<Integer>>> keys) {
    return keys.stream().flatMap(List::stream).map(path -> path.get(0)).distinct().toList();
  }

  private static Vector[] vectors(List<List<Integer>> paths, IntFunction<Vector> columns) {
    return paths.stream().map(path -> columns.apply(path.get(0))).toArray(Vector[]::new);
  }

  private static @Nullable Object key(List<List<Integer>> paths, Vector[] vectors, int row) {
    @Nullable Object[] parts = new Object[vectors.length];
    for (int i = 0; i < parts.length; i++) {
      Object value = vectors[i].get(row);
      for (int depth = 1; value != null && depth < paths.get(i).size(); depth++) {
        value = ((List<?>) value).get(paths.get(i).get(depth));
      }
      parts[i] = value;
    }
    return parts.length == 1 ? parts[0] : Arrays.asList(parts);
  }
}
