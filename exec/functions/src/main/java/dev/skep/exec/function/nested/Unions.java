package dev.skep.exec.function.nested;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.cast.NestedTypes;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.UnionValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads unions. */
public final class Unions {
  private Unions() {}

  @Scalar(
      name = "extract_union",
      doc =
          "Turns each union within a into a struct with the fields tag_0, tag_1 and so on; or gives a union's value if its tag is b.",
      example = "extract_union(create_union(1, 7, 'x')) = {\"tag_0\":null,\"tag_1\":\"x\"}")
  @Typed("structsType")
  public static @Nullable Object extract(CallSite site, Object value) {
    return toStructs(value, site.function().argumentTypes().get(0));
  }

  @Typed("alternativeType")
  public static @Nullable Object extract(UnionValue union, int tag) {
    return union.tag() == tag ? union.value() : null;
  }

  private static @Nullable Object toStructs(@Nullable Object value, DataType type) {
    if (value == null || !type.isNested()) {
      return value;
    }
    List<DataType> parts = NestedTypes.parts(type);
    if (value instanceof UnionValue union) {
      return IntStream.range(0, parts.size())
          .mapToObj(tag -> toStructs(extract(union, tag), parts.get(tag)))
          .toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
      map.forEach((key, entry) -> converted.put(key, toStructs(entry, parts.get(1))));
      return converted;
    }
    List<?> list = (List<?>) value;
    return IntStream.range(0, list.size())
        .mapToObj(i -> toStructs(list.get(i), parts.get(type instanceof ArrayType ? 0 : i)))
        .toList();
  }

  private static DataType toStructs(DataType type) {
    if (!type.isNested()) {
      return type;
    }
    List<DataType> parts = NestedTypes.parts(type).stream().map(Unions::toStructs).toList();
    return type instanceof UnionType
        ? new StructType(
            IntStream.range(0, parts.size())
                .mapToObj(tag -> new Field("tag_" + tag, parts.get(tag)))
                .toList())
        : NestedTypes.withParts(type, parts);
  }

  static Signature structsType(Signature call) {
    return call.returns(toStructs(call.type(0)));
  }

  static Signature alternativeType(Signature call) {
    List<DataType> alternatives = NestedTypes.parts(call.type(0));
    int tag = call.constantInt(1);
    if (tag < 0 || tag >= alternatives.size()) {
      throw call.refuse(1, "a tag of " + call.type(0));
    }
    return call.returns(alternatives.get(tag));
  }
}
