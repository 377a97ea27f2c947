package dev.skep.tables.shadow;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The names that a shadow database has claimed, which it keeps in its properties:
 *
 * <pre>
 * table.sales.orders = orders       the stand-in's name; without such a table, it was dropped
 * function.sales.vat = sales__vat   the same for a function
 * database.staging   = created      or dropped
 * </pre>
 *
 * @param exists whether the database has been made and marked
 */
record ShadowRegistry(String database, boolean exists, Map<String, String> entries) {
  static final String CREATED = "created";
  static final String DROPPED = "dropped";

  private static final String MARK = "skep.shadow";
  private static final String TABLE = "table.";

  /** Refuses a database that is in use for anything else. */
  static ShadowRegistry read(Catalog catalog, String database) {
    Map<String, String> properties =
        catalog.findDatabase(database).map(Database::properties).orElse(Map.of());
    boolean marked = properties.containsKey(MARK);
    if (!marked
        && !(catalog.tableNames(database).isEmpty() && catalog.functionNames(database).isEmpty())
        && !catalog.database(database, null).properties().containsKey(MARK)) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          database + " cannot be a shadow database, as it holds what no shadow run has made");
    }
    return new ShadowRegistry(database, marked, new TreeMap<>(properties));
  }

  static String tableKey(TableName name) {
    return TABLE + name;
  }

  static String functionKey(String database, String name) {
    return "function." + database + "." + name;
  }

  static String databaseKey(String name) {
    return "database." + name;
  }

  Optional<String> get(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  Optional<TableName> standIn(TableName name) {
    return get(tableKey(name)).map(table -> new TableName(database, table));
  }

  /** The rest of each key that begins so. */
  List<String> keysAfter(String prefix) {
    return entries.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .map(key -> key.substring(prefix.length()))
        .toList();
  }

  List<TableName> tables() {
    return keysAfter(TABLE).stream()
        .map(name -> name.split("\\.", 2))
        .map(parts -> new TableName(parts[0], parts[1]))
        .toList();
  }

  /** The first table of a name keeps it, and a namesake gets its database before it. */
  TableName claim(TableName name, Catalog catalog) {
    Set<String> taken = new HashSet<>(catalog.tableNames(database));
    tables().forEach(each -> taken.add(standIn(each).orElseThrow().table()));
    String free = name.table();
    for (int attempt = 1; taken.contains(free); attempt++) {
      free = name.database() + "__" + name.table() + (attempt == 1 ? "" : "_" + attempt);
    }
    entries.putIfAbsent(tableKey(name), free);
    return standIn(name).orElseThrow();
  }

  String claimFunction(String owner, String name) {
    return entries.computeIfAbsent(functionKey(owner, name), key -> owner + "__" + name);
  }

  Database storedIn(Database stored) {
    Map<String, String> properties = new TreeMap<>(entries);
    properties.put(MARK, "true");
    return new Database(database, stored.comment(), stored.location(), stored.owner(), properties);
  }
}
