package dev.skep.semantic.plan;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.type.Field;
import dev.skep.semantic.catalog.Table;
import java.util.List;

/** Where a query's rows go. */
public sealed interface Target {
  /** Back to the user, under these column names. */
  record Result(List<String> names) implements Target {}

  /**
   * Into a table. The rows hold its data columns and then its dynamic partition columns, all in the
   * table's types.
   *
   * @param staticValues the values of the leading partition columns, as the catalog keeps them
   */
  record IntoTable(Table table, Mode mode, List<String> staticValues) implements Target {}

  /** Into a folder, replacing what it holds. */
  record IntoDirectory(String location, StorageFormat format, List<Field> schema)
      implements Target {}

  /** What a write does with what is there. */
  enum Mode {
    APPEND,
    OVERWRITE,
    /** CREATE TABLE AS SELECT: the table comes into being with its rows. */
    CREATE
  }
}
