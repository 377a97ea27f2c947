package dev.skep.semantic.catalog;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.FieldSpelling;
import org.jspecify.annotations.Nullable;

/**
 * A column as it was declared.
 *
 * @param declaredType with the fields of its structs spelt as they were written
 */
public record TableColumn(String name, DataType declaredType, @Nullable String comment) {
  /** The type as queries see it. */
  public DataType type() {
    return FieldSpelling.inLowerCase(declaredType);
  }

  public Field field() {
    return new Field(name, type());
  }
}
