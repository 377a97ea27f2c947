package dev.skep.exec.format.parquet;

import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts one field's next value together. The levels of its first leaf tell whether the field is
 * there and whether a list goes on. Where it is absent or empty, each leaf has just one entry.
 */
abstract class Assembler {
  /** The leaves that are read below this field. */
  final List<LeafCursor> leaves = new ArrayList<>();

  private Assembler(List<Assembler> children) {
    children.forEach(child -> leaves.addAll(child.leaves));
  }

  abstract @Nullable Object read();

  /** Passes the field's entries and returns true if it is not defined up to a level. */
  final boolean passIfBelow(int definition) {
    if (!leaves.isEmpty() && leaves.get(0).definition() >= definition) {
      return false;
    }
    leaves.forEach(LeafCursor::next);
    return true;
  }

  /** Opens the leaves of one row group. */
  interface Leaves {
    LeafCursor open(SchemaNode leaf, DataType declared);
  }

  /**
   * Lays a declared type over a field of the file. What the file lacks is NULL.
   *
   * @param keepsStructs whether a struct is there even if the file has none of its declared fields
   */
  record Builder(Leaves leaves, boolean byPosition, boolean keepsStructs) {
    Assembler field(@Nullable SchemaNode node, DataType type) {
      if (node == null) {
        return new Struct(0, List.of(), 0);
      } else if (node.isRepeated()) {
        return collection(node.definition() - 1, node, node, type);
      }
      return single(node, type);
    }

    /** One occurrence of a field, even of a repeated one. */
    private Assembler single(SchemaNode node, DataType type) {
      if (node.isLeaf()) {
        return new Primitive(leaves.open(node, type));
      } else if (type instanceof StructType struct && !node.isCollection()) {
        List<@Nullable SchemaNode> matches = node.match(struct.fields(), byPosition);
        List<Assembler> fields = new ArrayList<>();
        for (int i = 0; i < matches.size(); i++) {
          fields.add(field(matches.get(i), struct.fields().get(i).type()));
        }
        if (keepsStructs
            && !node.children().isEmpty()
            && matches.stream().allMatch(Objects::isNull)) {
          SchemaNode any = node.children().get(0);
          fields.add(field(any, ParquetFormat.type(any, PrimitiveType.BINARY)));
        }
        return new Struct(node.definition(), fields, matches.size());
      } else if (node.children().size() == 1 && node.children().get(0).isRepeated()) {
        SchemaNode repeated = node.children().get(0);
        return collection(node.definition(), repeated, element(node), type);
      }
      throw BadFileException.mismatch(node.name(), "a struct", type);
    }

    private static SchemaNode element(SchemaNode collection) {
      return collection.isMap() ? collection.children().get(0) : collection.listElement();
    }

    private Assembler collection(
        int definition, SchemaNode repeated, SchemaNode element, DataType type) {
      if (type instanceof ArrayType array) {
        Assembler elements =
            element == repeated
                ? single(element, array.element())
                : field(element, array.element());
        return new Repeated(definition, repeated, List.of(elements));
      } else if (type instanceof MapType map && element.children().size() >= 2) {
        Assembler keys = field(element.children().get(0), map.key());
        Assembler values = field(element.children().get(1), map.value());
        return new Repeated(definition, repeated, List.of(keys, values));
      }
      throw BadFileException.mismatch(repeated.name(), "a list or a map", type);
    }
  }

  private static final class Primitive extends Assembler {
    private final LeafCursor cursor;

    Primitive(LeafCursor cursor) {
      super(List.of());
      this.cursor = cursor;
      leaves.add(cursor);
    }

    @Override
    @Nullable Object read() {
      return cursor.next();
    }
  }

  private static final class Struct extends Assembler {
    private final int definition;
    private final List<Assembler> fields;

    /** A further field is read only for its levels. */
    private final int shown;

    Struct(int definition, List<Assembler> fields, int shown) {
      super(fields);
      this.shown = shown;
      this.definition = definition;
      this.fields = fields;
    }

    @Override
    @Nullable Object read() {
      if (passIfBelow(definition)) {
        return null;
      }
      List<@Nullable Object> struct = new ArrayList<>(fields.size());
      for (Assembler field : fields) {
        struct.add(field.read());
      }
      return shown < struct.size() ? struct.subList(0, shown) : struct;
    }
  }

  /** A list of one part, or a map of two. */
  private static final class Repeated extends Assembler {
    private final int definition;
    private final SchemaNode repeated;
    private final List<Assembler> parts;

    Repeated(int definition, SchemaNode repeated, List<Assembler> parts) {
      super(parts);
      this.definition = definition;
      this.repeated = repeated;
      this.parts = parts;
    }

    @Override
    @Nullable Object read() {
      if (passIfBelow(definition)) {
        return null;
      }
      boolean more = !passIfBelow(repeated.definition());
      if (parts.size() == 1) {
        List<@Nullable Object> list = new ArrayList<>();
        for (; more; more = goesOn()) {
          list.add(parts.get(0).read());
        }
        return list;
      }
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (; more; more = goesOn()) {
        map.put(parts.get(0).read(), parts.get(1).read());
      }
      return map;
    }

    private boolean goesOn() {
      return leaves.get(0).repetition() == repeated.repetition();
    }
  }
}
