package dev.skep.session.client;

import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer to a question about the catalog. */
public record Listing(List<Field> columns, Batch rows) {
  /**
   * @param columns such as "TABLE_NAME KEY_SEQ:INT", where a column without a type is a string
   */
  static Listing of(String columns) {
    List<Field> fields =
        Stream.of(columns.strip().split("\\s+"))
            .map(column -> column.split(":", 2))
            .map(
                parts ->
                    new Field(
                        parts[0],
                        parts.length == 1 ? PrimitiveType.STRING : PrimitiveType.valueOf(parts[1])))
            .toList();
    return new Listing(fields, Batch.allocate(fields.stream().map(Field::type).toList(), 16));
  }

  /** Adds a row, which is NULL in the columns after the given values. */
  void add(@Nullable Object... values) {
    rows.appendRow(
        Stream.of(Arrays.copyOf(values, columns.size()))
            .map(value -> value instanceof String text ? Text.of(text) : value)
            .toList());
  }
}
