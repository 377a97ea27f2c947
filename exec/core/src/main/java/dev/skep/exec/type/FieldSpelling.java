package dev.skep.exec.type;

import java.util.Locale;

/** A struct's fields are known by their names in lower case, however they were declared. */
public final class FieldSpelling {
  private FieldSpelling() {}

  public static DataType inLowerCase(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayType(inLowerCase(array.element()));
    } else if (type instanceof MapType map) {
      return new MapType(inLowerCase(map.key()), inLowerCase(map.value()));
    } else if (type instanceof UnionType union) {
      return new UnionType(union.alternatives().stream().map(FieldSpelling::inLowerCase).toList());
    } else if (type instanceof StructType struct) {
      return new StructType(
          struct.fields().stream()
              .map(
                  each -> new Field(each.name().toLowerCase(Locale.ROOT), inLowerCase(each.type())))
              .toList());
    }
    return type;
  }
}
