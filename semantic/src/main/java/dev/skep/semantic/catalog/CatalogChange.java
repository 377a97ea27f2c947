package dev.skep.semantic.catalog;

import java.util.List;

/** One edit of a catalog. Each states an outcome, so that making it twice is harmless. */
public sealed interface CatalogChange {
  /** Creates or replaces. */
  record PutDatabase(Database database) implements CatalogChange {}

  /** Its tables and functions have been dropped by earlier changes. */
  record DropDatabase(String name) implements CatalogChange {}

  /** Creates or replaces, keeping the partitions. */
  record PutTable(Table table) implements CatalogChange {}

  /** The partitions go along. Does nothing once {@code from} is gone. */
  record RenameTable(TableName from, TableName to) implements CatalogChange {}

  /** The partitions go too. */
  record DropTable(TableName name) implements CatalogChange {}

  /** Creates or replaces each. */
  record PutPartitions(TableName table, List<Partition> partitions) implements CatalogChange {}

  record DropPartitions(TableName table, List<List<String>> values) implements CatalogChange {}

  /** Creates or replaces. */
  record PutFunction(StoredFunction function) implements CatalogChange {}

  record DropFunction(String database, String name) implements CatalogChange {}
}
