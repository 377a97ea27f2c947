package dev.skep.exec.type;

/** Values by key. */
public record MapType(DataType key, DataType value) implements DataType {
  @Override
  public Layout layout() {
    return Layout.OBJECT;
  }

  @Override
  public String toString() {
    return "map<" + key + "," + value + ">";
  }
}
