package dev.skep.exec.function.cast;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import java.util.List;
import java.util.stream.IntStream;

/** Treats arrays, maps, structs and unions alike, as a shape with parts. */
public final class NestedTypes {
  private NestedTypes() {}

  static boolean sameShape(DataType a, DataType b) {
    return a.getClass() == b.getClass() && parts(a).size() == parts(b).size();
  }

  public static List<DataType> parts(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(array.element());
    } else if (type instanceof MapType map) {
      return List.of(map.key(), map.value());
    } else if (type instanceof StructType struct) {
      return struct.fields().stream().map(Field::type).toList();
    }
    return ((UnionType) type).alternatives();
  }

  public static DataType withParts(DataType shape, List<DataType> parts) {
    if (shape instanceof ArrayType) {
      return new ArrayType(parts.get(0));
    } else if (shape instanceof MapType) {
      return new MapType(parts.get(0), parts.get(1));
    } else if (shape instanceof StructType struct) {
      return new StructType(
          IntStream.range(0, parts.size())
              .mapToObj(i -> new Field(struct.fields().get(i).name(), parts.get(i)))
              .toList());
    }
    return new UnionType(parts);
  }

  /** Whether a type is a map or has one at any depth. */
  public static boolean holdsMap(DataType type) {
    return type instanceof MapType
        || (type.isNested() && parts(type).stream().anyMatch(NestedTypes::holdsMap));
  }
}
