package dev.skep.semantic.analyzer;

import dev.skep.exec.api.PublicApi;
import dev.skep.semantic.catalog.Table;
import org.jspecify.annotations.Nullable;

/**
 * Something that a statement reads or writes, for hooks and for locks.
 *
 * @param name "db", "db.table", "db.table/key=value", "db.function" or a URI
 * @param table the table, or the partition's table, as the statement found or will make it
 */
@PublicApi(only = {"Kind", "kind", "name", "table"})
public record Entity(Kind kind, String name, @Nullable Table table) {
  /** A view is a table. */
  public enum Kind {
    DATABASE,
    TABLE,
    PARTITION,
    FUNCTION,
    DIRECTORY
  }

  public static Entity of(Table table) {
    return new Entity(Kind.TABLE, table.name().toString(), table);
  }

  public static Entity partition(Table table, String partitionName) {
    return new Entity(Kind.PARTITION, table.name() + "/" + partitionName, table);
  }

  public static Entity database(String name) {
    return new Entity(Kind.DATABASE, name, null);
  }

  public static Entity function(String qualifiedName) {
    return new Entity(Kind.FUNCTION, qualifiedName, null);
  }

  public static Entity directory(String location) {
    return new Entity(Kind.DIRECTORY, location, null);
  }
}
