package dev.skep.exec.type;

import java.util.List;
import java.util.stream.Collectors;

/** Named fields in a fixed order. */
public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = List.copyOf(fields);
  }

  @Override
  public Layout layout() {
    return Layout.OBJECT;
  }

  @Override
  public String toString() {
    return fields.stream().map(Field::toString).collect(Collectors.joining(",", "struct<", ">"));
  }
}
