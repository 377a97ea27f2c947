package dev.skep.exec.type;

import java.util.List;
import java.util.stream.Collectors;

/** One of several types, told apart by a tag. */
public record UnionType(List<DataType> alternatives) implements DataType {
  public UnionType {
    alternatives = List.copyOf(alternatives);
  }

  @Override
  public Layout layout() {
    return Layout.OBJECT;
  }

  @Override
  public String toString() {
    return alternatives.stream()
        .map(DataType::toString)
        .collect(Collectors.joining(",", "uniontype<", ">"));
  }
}
