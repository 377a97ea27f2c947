package dev.skep.semantic.catalog;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Where tables are recorded. */
public interface Catalog {
  Optional<Table> findTable(TableName name);

  List<String> tableNames(String database);

  /** The partitions whose values pass the test, in the order of their names. */
  List<Partition> partitions(Table table, Predicate<List<String>> test);
}
