package dev.skep.exec.function.nested;

import static dev.skep.exec.type.PrimitiveType.VOID;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the parts of nested values. */
public final class Access {
  private Access() {}

  @Scalar(
      name = "index",
      doc =
          "An array's element, from 0, or a map's value; NULL if there is none. Also written a[b].",
      example = "array('a', 'b')[1] = b",
      canFail = false)
  @Typed("elementType")
  public static @Nullable Object index(List<?> array, long index) {
    return index < 0 || index >= array.size() ? null : array.get((int) index);
  }

  @Typed("valueType")
  public static @Nullable Object index(Map<?, ?> map, Object key) {
    return map.get(key);
  }

  /** Which field is read, below how many levels of arrays. */
  record FieldPath(int depth, int index) implements Serializable {
    @Nullable Object read(@Nullable Object value, int level) {
      if (!(value instanceof List<?> parts)) {
        return null;
      }
      return level == depth
          ? parts.get(index)
          : parts.stream().map(part -> read(part, level + 1)).toList();
    }
  }

  @Scalar(
      name = ".",
      doc = "A struct's field, or that field of each struct in an array.",
      example = "named_struct('id', 1).id = 1",
      canFail = false)
  @Typed("fieldType")
  public static @Nullable Object field(CallSite site, Object struct, Text unusedName) {
    return site.detail(FieldPath.class).read(struct, 0);
  }

  @Scalar(
      name = "size",
      doc = "The number of an array's elements or a map's entries; -1 for NULL.",
      example = "size(array(1, 2)) = 2",
      canFail = false,
      cost = Cost.LOW)
  public static int size(@Nullable List<?> array) {
    return array == null ? -1 : array.size();
  }

  public static int size(@Nullable Map<?, ?> map) {
    return map == null ? -1 : map.size();
  }

  @Scalar(
      name = "map_keys",
      doc = "A map's keys; none for NULL.",
      example = "map_keys(map(1, 'a', 2, 'b')) = [1,2]",
      canFail = false)
  @Typed("keysType")
  public static List<?> keys(@Nullable Map<?, ?> map) {
    return map == null ? List.of() : new ArrayList<>(map.keySet());
  }

  @Scalar(
      name = "map_values",
      doc = "A map's values; none for NULL.",
      example = "map_values(map(1, 'a')) = [\"a\"]",
      canFail = false)
  @Typed("valuesType")
  public static List<?> values(@Nullable Map<?, ?> map) {
    return map == null ? List.of() : new ArrayList<>(map.values());
  }

  static Signature elementType(Signature call) {
    return call.returns(call.array(0).element());
  }

  static Signature valueType(Signature call) {
    MapType map = (MapType) call.type(0);
    return (map.key() == VOID ? call : call.takes(1, map.key())).returns(map.value());
  }

  static Signature keysType(Signature call) {
    return call.returns(new ArrayType(((MapType) call.type(0)).key()));
  }

  static Signature valuesType(Signature call) {
    return call.returns(new ArrayType(((MapType) call.type(0)).value()));
  }

  static Signature fieldType(Signature call) {
    return fieldType(call, call.type(0), 0);
  }

  private static Signature fieldType(Signature call, DataType type, int depth) {
    String name = call.constantString(1);
    if (type instanceof ArrayType array) {
      Signature inner = fieldType(call, array.element(), depth + 1);
      return inner.returns(new ArrayType(inner.resultType()));
    } else if (type instanceof StructType struct) {
      int index = fieldIndex(struct, name);
      return call.with(new FieldPath(depth, index)).returns(struct.fields().get(index).type());
    }
    throw ErrorCode.TYPE_MISMATCH.raise(
        call.type(0) + " has no fields, so '" + name + "' cannot be read");
  }

  static int fieldIndex(StructType struct, String name) {
    List<String> names = struct.fields().stream().map(Field::name).toList();
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                ErrorCode.TYPE_MISMATCH.raise(
                    struct + " has no field '" + name + "'" + Suggestions.didYouMean(name, names)));
  }
}
