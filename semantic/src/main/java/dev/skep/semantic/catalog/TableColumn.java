package dev.skep.semantic.catalog;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import org.jspecify.annotations.Nullable;

/** A column as it was declared. */
public record TableColumn(String name, DataType type, @Nullable String comment) {
  public Field field() {
    return new Field(name, type);
  }
}
