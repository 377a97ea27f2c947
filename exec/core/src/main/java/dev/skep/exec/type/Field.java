package dev.skep.exec.type;

import java.io.Serializable;

/** A name with a type: a struct's field or a file's column. */
public record Field(String name, DataType type) implements Serializable {
  @Override
  public String toString() {
    return name + ":" + type;
  }
}
