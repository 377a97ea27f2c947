package dev.skep.exec.function.table;

import static dev.skep.exec.type.PrimitiveType.INT;

import dev.skep.exec.function.TableFunction;
import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TableGenerating;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Table functions that give a row for each part of a value. */
public final class Explosions {
  private Explosions() {}

  /** Fills a row from the part at an index. */
  private interface RowFiller {
    void fill(@Nullable Object[] row, @Nullable Object part, int index);
  }

  @TableGenerating(
      name = "explode",
      doc = "A row for each element of an array, or for each key and value of a map.",
      example = "explode(array(1, 2)) = 1; 2")
  public static Generation explode(Signature call) {
    if (call.expect(1).type(0) instanceof MapType map) {
      return eachPart(
          call,
          List.of(new Field("key", map.key()), new Field("value", map.value())),
          (row, part, index) -> {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) Objects.requireNonNull(part);
            row[0] = entry.getKey();
            row[1] = entry.getValue();
          });
    }
    return eachPart(
        call,
        List.of(new Field("col", call.array(0).element())),
        (row, part, index) -> row[0] = part);
  }

  @TableGenerating(
      name = "posexplode",
      doc = "A row for each element of an array, with its index from 0.",
      example = "posexplode(array('a', 'b')) = 0, a; 1, b")
  public static Generation explodeWithPositions(Signature call) {
    return eachPart(
        call,
        List.of(new Field("pos", INT), new Field("val", call.expect(1).array(0).element())),
        (row, part, index) -> {
          row[0] = index;
          row[1] = part;
        });
  }

  @TableGenerating(
      name = "inline",
      doc = "A row for each struct in an array.",
      example = "inline(array(struct(1, 'a'), struct(2, 'b'))) = 1, a; 2, b")
  public static Generation inline(Signature call) {
    if (!(call.expect(1).array(0).element() instanceof StructType struct)) {
      throw call.refuse(0, "an array of structs");
    }
    return eachPart(
        call,
        struct.fields(),
        (row, part, index) ->
            Arrays.setAll(row, i -> part instanceof List<?> fields ? fields.get(i) : null));
  }

  private static Generation eachPart(Signature call, List<Field> columns, RowFiller filler) {
    return new Generation(
        call.returns(new StructType(columns)), site -> new Parts(columns.size(), filler));
  }

  /** Is its own iterator, and reuses one row. */
  private static final class Parts
      implements TableFunction.RowGenerator, Iterator<@Nullable Object[]> {
    private final @Nullable Object[] row;
    private final RowFiller filler;
    private Iterator<?> parts = Collections.emptyIterator();
    private int index;

    Parts(int width, RowFiller filler) {
      this.row = new Object[width];
      this.filler = filler;
    }

    @Override
    public Iterator<@Nullable Object[]> generate(@Nullable Object[] arguments) {
      Object value = arguments[0];
      parts =
          value instanceof Map<?, ?> map
              ? map.entrySet().iterator()
              : value == null ? Collections.emptyIterator() : ((List<?>) value).iterator();
      index = 0;
      return this;
    }

    @Override
    public boolean hasNext() {
      return parts.hasNext();
    }

    @Override
    public @Nullable Object[] next() {
      filler.fill(row, parts.next(), index++);
      return row;
    }
  }
}
