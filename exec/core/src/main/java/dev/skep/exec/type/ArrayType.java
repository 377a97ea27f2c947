package dev.skep.exec.type;

/** A list of values of one type. */
public record ArrayType(DataType element) implements DataType {
  @Override
  public Layout layout() {
    return Layout.OBJECT;
  }

  @Override
  public String toString() {
    return "array<" + element + ">";
  }
}
