package dev.skep.semantic.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where databases, tables, partitions and functions are recorded. Names are in lower case and lists
 * of names are sorted. A catalog touches no data files.
 */
public interface Catalog extends AutoCloseable {
  List<String> databaseNames();

  Optional<Database> findDatabase(String name);

  /** The tables and views of a database; none if there is no such database. */
  List<String> tableNames(String database);

  Optional<Table> findTable(TableName name);

  /** The values of each partition, in the order of the partitions' names. */
  List<List<String>> partitionValues(Table table);

  /** Those of the given partitions that exist, in the order asked for. */
  List<Partition> findPartitions(Table table, List<List<String>> values);

  List<String> functionNames(String database);

  Optional<StoredFunction> findFunction(String database, String name);

  /**
   * The databases by their locations. A catalog that cannot list all of them cheaply gives at least
   * those of the likely ones that it can read.
   */
  Map<String, String> databasesByLocation(Set<String> likelyDatabases);

  /**
   * The locations of tables, with those that {@link #findTable} refuses. A catalog that cannot list
   * all of them cheaply looks in the likely databases, and elsewhere for the likely names.
   */
  List<TablePlace> tableLocations(Set<String> likelyDatabases, Set<String> likelyTables);

  /** The folder in which a new database gets its own, unless it names a location. */
  String databaseRoot();

  /** Where a transactional table must lie, if that is not simply in its database's location. */
  default Optional<String> managedLocation(TableName table) {
    return Optional.empty();
  }

  /**
   * Makes the changes in order, all or none. Making the same changes again does nothing more, which
   * lets recovery finish a commit whose outcome it does not know.
   */
  void apply(List<CatalogChange> changes);

  /**
   * Stores an Iceberg table's record in one step, if its metadata_location is still that of the
   * expected record. After a CATALOG_FAILED error the outcome is unknown; after any other, nothing
   * has changed.
   *
   * @param expected null if there must be no such table yet
   * @return false if another writer came first
   */
  boolean swapTable(@Nullable Table expected, Table next);

  /** Tells whoever listens to the catalog of files that have been committed. */
  void announce(InsertEvent event);

  /** Takes up settings that have changed since it was opened, such as time-outs. */
  void configure(Settings settings);

  @Override
  void close();

  /** The partitions whose values pass the test, in the order of their names. */
  default List<Partition> partitions(Table table, Predicate<List<String>> test) {
    return findPartitions(table, partitionValues(table).stream().filter(test).toList());
  }

  default Optional<Partition> findPartition(Table table, List<String> values) {
    return findPartitions(table, List.of(values)).stream().findFirst();
  }

  /** The database, or an error that suggests another name. */
  default Database database(String name, @Nullable Position position) {
    return findDatabase(name)
        .orElseThrow(
            () ->
                ErrorCode.UNKNOWN_DATABASE.at(
                    position, name, Suggestions.didYouMean(name, databaseNames())));
  }

  /** The table or view, or an error that suggests another name. */
  default Table table(TableName name, @Nullable Position position) {
    return findTable(name)
        .orElseThrow(
            () ->
                ErrorCode.UNKNOWN_TABLE.at(
                    position,
                    name.table(),
                    findDatabase(name.database()).isEmpty()
                        ? "; there is no database '" + name.database() + "'"
                        : Suggestions.didYouMean(name.table(), tableNames(name.database()))));
  }
}
