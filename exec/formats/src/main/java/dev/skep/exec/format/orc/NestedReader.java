package dev.skep.exec.format.orc;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.vector.ObjectVector;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PrimitiveIterator;
import org.apache.orc.OrcProto.Stream;
import org.apache.orc.OrcProto.Type;
import org.jspecify.annotations.Nullable;

/** Reads a nested column by reading those below it, and boxing their values. */
abstract class NestedReader implements ValueReader {
  /** One for each declared type below this one; null where the file has none. */
  private final List<@Nullable TreeReader> children = new ArrayList<>();

  private ObjectVector vector;

  private NestedReader(StripeStreams streams, int column, Field declared, TaskContext context) {
    Type type = streams.tail.footer.getTypes(column);
    List<DataType> types = OrcTypes.children(declared.type());
    int[] columns =
        declared.type() instanceof StructType struct
            ? OrcTypes.match(type, struct.fields(), false)
            : type.getSubtypesList().stream().mapToInt(Integer::intValue).toArray();
    if (columns.length > types.size()) {
      throw BadFileException.mismatch(declared.name(), "more alternatives", declared.type());
    }
    for (int i = 0; i < columns.length; i++) {
      Field child = new Field(declared.name(), types.get(i));
      children.add(columns[i] < 0 ? null : new TreeReader(streams, columns[i], child, context));
    }
    vector = new ObjectVector(declared.type(), 0);
  }

  static NestedReader of(StripeStreams streams, int column, Field declared, TaskContext context) {
    Type.Kind kind = streams.tail.footer.getTypes(column).getKind();
    if (!declared.type().isNested() || kind != OrcTypes.kind(declared.type())) {
      String stored = "a " + kind.name().toLowerCase(Locale.ROOT);
      throw BadFileException.mismatch(declared.name(), stored, declared.type());
    }
    return switch (kind) {
      case STRUCT -> new Structs(streams, column, declared, context);
      case UNION -> new Unions(streams, column, declared, context);
      default -> new Sequences(streams, column, declared, context);
    };
  }

  abstract void fill(Object[] out, int count);

  @Override
  public final Vector read(int count, int capacity, int @Nullable [] picks, int picked) {
    if (vector.capacity() < capacity) {
      vector = new ObjectVector(vector.type, capacity);
    }
    fill(vector.values, count);
    return vector;
  }

  @Override
  public void seek(int group, PrimitiveIterator.OfLong positions) {
    for (TreeReader child : children) {
      if (child != null) {
        child.seek(group);
      }
    }
  }

  final int childCount() {
    return children.size();
  }

  /** The next values of a child, boxed so that they can be kept. */
  final @Nullable Object[] next(int child, int count) {
    @Nullable Object[] values = new Object[count];
    TreeReader reader = children.get(child);
    if (reader != null) {
      Vector read = reader.read(count, null, count);
      for (int i = 0; i < count; i++) {
        Object value = read.get(i);
        values[i] = value instanceof Text text ? text.copy() : value;
      }
    }
    return values;
  }

  private static final class Structs extends NestedReader {
    Structs(StripeStreams streams, int column, Field declared, TaskContext context) {
      super(streams, column, declared, context);
    }

    @Override
    void fill(Object[] out, int count) {
      List<List<@Nullable Object>> structs = new ArrayList<>(count);
      for (int row = 0; row < count; row++) {
        structs.add(new ArrayList<>(childCount()));
        out[row] = structs.get(row);
      }
      for (int field = 0; field < childCount(); field++) {
        @Nullable Object[] values = next(field, count);
        for (int row = 0; row < count; row++) {
          structs.get(row).add(values[row]);
        }
      }
    }
  }

  /** Lists, with one child, and maps, with two. */
  private static final class Sequences extends NestedReader {
    private final IntegerDecoder lengthData;

    Sequences(StripeStreams streams, int column, Field declared, TaskContext context) {
      super(streams, column, declared, context);
      lengthData = streams.integers(column, Stream.Kind.LENGTH, false);
    }

    @Override
    void fill(Object[] out, int count) {
      long[] lengths = new long[count];
      lengthData.read(lengths, count);
      int total = Math.toIntExact(Arrays.stream(lengths).sum());
      @Nullable Object[] firsts = next(0, total);
      @Nullable Object[] seconds = childCount() == 2 ? next(1, total) : firsts;
      for (int row = 0, start = 0; row < count; start += (int) lengths[row++]) {
        int end = start + (int) lengths[row];
        if (childCount() == 1) {
          out[row] = Arrays.asList(Arrays.copyOfRange(firsts, start, end));
        } else {
          Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
          for (int i = start; i < end; i++) {
            map.put(firsts[i], seconds[i]);
          }
          out[row] = map;
        }
      }
    }

    @Override
    public void seek(int group, PrimitiveIterator.OfLong positions) {
      lengthData.seek(positions);
      super.seek(group, positions);
    }
  }

  private static final class Unions extends NestedReader {
    private final ByteDecoder tagData;

    Unions(StripeStreams streams, int column, Field declared, TaskContext context) {
      super(streams, column, declared, context);
      tagData = new ByteDecoder(streams.open(column, Stream.Kind.DATA));
    }

    @Override
    void fill(Object[] out, int count) {
      long[] tags = new long[count];
      int[] counts = new int[childCount()];
      tagData.read(tags, count);
      for (long tag : tags) {
        counts[(int) tag]++;
      }
      for (int tag = 0; tag < counts.length; tag++) {
        @Nullable Object[] values = next(tag, counts[tag]);
        for (int row = 0, used = 0; row < count; row++) {
          if (tags[row] == tag) {
            out[row] = new UnionValue(tag, values[used++]);
          }
        }
      }
    }

    @Override
    public void seek(int group, PrimitiveIterator.OfLong positions) {
      tagData.seek(positions);
      super.seek(group, positions);
    }
  }
}
