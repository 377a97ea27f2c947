package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.InsertEvent;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.TablePlace;
import dev.skep.semantic.transaction.Presence;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.semantic.transaction.TransactionalCatalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The default catalog: one SQLite file that several processes may share. It is opened on first use.
 * A partition's key is its escaped values joined by slashes, which sorts as its name does.
 */
public final class SqliteCatalog implements TransactionalCatalog {
  private static final String IN_MEMORY = ":memory:";

  private final String path;
  private final String warehouse;
  private @Nullable SqliteFile file;

  private SqliteCatalog(String path, String warehouse) {
    this.path = path;
    this.warehouse = warehouse;
  }

  /**
   * @param warehouse the qualified location of the default database
   */
  public static SqliteCatalog at(Path file, String warehouse) {
    return new SqliteCatalog(file.toUri().toString(), warehouse);
  }

  /** A catalog that holds only the default database, and that nothing outlasts. */
  public static SqliteCatalog inMemory(String warehouse) {
    return new SqliteCatalog(IN_MEMORY, warehouse);
  }

  @Override
  public List<String> databaseNames() {
    return names("SELECT name FROM databases UNION SELECT ? ORDER BY 1", Database.DEFAULT);
  }

  @Override
  public Optional<Database> findDatabase(String name) {
    Optional<Database> stored =
        definition("SELECT definition FROM databases WHERE name = ?", name).map(Decoder::database);
    return stored.isEmpty() && name.equals(Database.DEFAULT)
        ? Optional.of(new Database(name, "Default Hive database", warehouse, "public", Map.of()))
        : stored;
  }

  @Override
  public List<String> tableNames(String database) {
    return names("SELECT name FROM tables WHERE database_name = ? ORDER BY name", database);
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    return definition(
            "SELECT definition FROM tables WHERE database_name = ? AND name = ?",
            name.database(),
            name.table())
        .map(decoder -> decoder.table().withName(name));
  }

  @Override
  public synchronized List<List<String>> partitionValues(Table table) {
    return file()
        .query(
            "SELECT name FROM partitions WHERE table_id = ? ORDER BY name",
            row ->
                Stream.of(row.getString(1).split("/", -1)).map(PartitionNames::unescape).toList(),
            id(table.name()));
  }

  @Override
  public synchronized List<Partition> findPartitions(Table table, List<List<String>> values) {
    List<Partition> found = new ArrayList<>();
    file().read(() -> readPartitions(id(table.name()), values, found));
    return found;
  }

  @Override
  public List<String> functionNames(String database) {
    return names("SELECT name FROM functions WHERE database_name = ? ORDER BY name", database);
  }

  @Override
  public Optional<StoredFunction> findFunction(String database, String name) {
    return definition(
            "SELECT definition FROM functions WHERE database_name = ? AND name = ?", database, name)
        .map(Decoder::function);
  }

  @Override
  public Map<String, String> databasesByLocation(Set<String> likelyDatabases) {
    Map<String, String> found = new TreeMap<>();
    for (String name : databaseNames()) {
      findDatabase(name).ifPresent(database -> found.put(database.location(), name));
    }
    return found;
  }

  @Override
  public synchronized List<TablePlace> tableLocations(
      Set<String> likelyDatabases, Set<String> likelyTables) {
    return file()
        .query(
            "SELECT database_name, name, definition FROM tables",
            row ->
                new TablePlace(
                    new TableName(row.getString(1), row.getString(2)),
                    new Decoder(warehouse, row.getBytes(3)).table().storage().location()));
  }

  @Override
  public String databaseRoot() {
    return database(Database.DEFAULT, null).location();
  }

  /** Nobody listens to this catalog. */
  @Override
  public void announce(InsertEvent event) {}

  /** No setting applies once the file is chosen. */
  @Override
  public void configure(Settings settings) {}

  @Override
  public synchronized void apply(List<CatalogChange> changes) {
    if (!changes.isEmpty()) {
      Editor editor = new Editor();
      file().write(() -> changes.forEach(change -> change.accept(editor)));
    }
  }

  @Override
  public TransactionStore transactions(Presence presence) {
    return new SqliteTransactions(this, presence);
  }

  /** Runs queries on one state of the tables of transactions, if the file has those. */
  synchronized <T> T readTransactions(T otherwise, Function<SqliteFile, T> queries) {
    List<T> result = new ArrayList<>();
    SqliteFile sql = file();
    sql.read(
        () -> result.add(sql.version() < CatalogSchema.SECOND ? otherwise : queries.apply(sql)));
    return result.get(0);
  }

  synchronized void writeTransactions(Consumer<SqliteFile> updates) {
    SqliteFile sql = file();
    sql.write(
        () -> {
          sql.migrateTo(CatalogSchema.SECOND);
          updates.accept(sql);
        });
  }

  @Override
  public synchronized boolean swapTable(@Nullable Table expected, Table next) {
    AtomicBoolean swapped = new AtomicBoolean();
    file()
        .write(
            () -> {
              if (version(findTable(next.name()).orElse(null)).equals(version(expected))) {
                new Editor().putTable(next);
                file().update("DELETE FROM partitions WHERE table_id = ?", id(next.name()));
                swapped.set(true);
              }
            });
    return swapped.get();
  }

  private static Optional<String> version(@Nullable Table table) {
    return Optional.ofNullable(table)
        .map(found -> found.properties().getOrDefault(IcebergRecord.METADATA_LOCATION, ""));
  }

  @Override
  public synchronized void close() {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  private void readPartitions(long table, List<List<String>> wanted, List<Partition> found) {
    Map<Long, Storage> layouts = new HashMap<>();
    for (List<String> values : wanted) {
      found.addAll(
          file()
              .query(
                  "SELECT layout_id, details FROM partitions WHERE table_id = ? AND name = ?",
                  row ->
                      new Decoder(warehouse, row.getBytes(2))
                          .partition(values, layouts.computeIfAbsent(row.getLong(1), this::layout)),
                  table,
                  key(values)));
    }
  }

  private Storage layout(long id) {
    return definition("SELECT definition FROM layouts WHERE id = ?", id).orElseThrow().layout();
  }

  private void writePartitions(long table, List<Partition> partitions) {
    Map<Storage, Long> layouts = new HashMap<>();
    for (Partition partition : partitions) {
      file()
          .update(
              "INSERT OR REPLACE INTO partitions VALUES (?, ?, ?, ?)",
              table,
              key(partition.values()),
              layouts.computeIfAbsent(
                  partition.storage().withLocation(""), layout -> layoutId(table, layout)),
              Encoder.encode(warehouse, partition, Encoder::partitionDetails));
    }
  }

  private long layoutId(long table, Storage layout) {
    return file()
        .query(
            """
            INSERT INTO layouts (table_id, definition) VALUES (?, ?)
            ON CONFLICT DO UPDATE SET table_id = table_id RETURNING id""",
            row -> row.getLong(1),
            table,
            Encoder.encode(warehouse, layout, Encoder::layout))
        .get(0);
  }

  /** The table's row, or -1, which no row has. */
  private long id(TableName name) {
    List<Long> ids =
        file()
            .query(
                "SELECT id FROM tables WHERE database_name = ? AND name = ?",
                row -> row.getLong(1),
                name.database(),
                name.table());
    return ids.isEmpty() ? -1 : ids.get(0);
  }

  private static String key(List<String> values) {
    return values.stream().map(PartitionNames::escape).collect(Collectors.joining("/"));
  }

  private synchronized List<String> names(String sql, Object... arguments) {
    return file().query(sql, row -> row.getString(1), arguments);
  }

  private synchronized Optional<Decoder> definition(String sql, Object... arguments) {
    return file().query(sql, row -> new Decoder(warehouse, row.getBytes(1)), arguments).stream()
        .findFirst();
  }

  private SqliteFile file() {
    if (file == null) {
      file = new SqliteFile(path);
    }
    return file;
  }

  /** Makes changes inside a transaction that is already open. */
  private final class Editor implements CatalogChange.Visitor {
    private final SqliteFile sql = file();

    @Override
    public void putDatabase(Database database) {
      sql.update(
          "INSERT OR REPLACE INTO databases VALUES (?, ?)",
          database.name(),
          Encoder.encode(warehouse, database, Encoder::database));
    }

    @Override
    public void dropDatabase(String name) {
      sql.update("DELETE FROM tables WHERE database_name = ?", name);
      sql.update("DELETE FROM databases WHERE name = ?", name);
    }

    @Override
    public void putTable(Table table) {
      if (CatalogSchema.needsSecondVersion(table)) {
        sql.migrateTo(CatalogSchema.SECOND);
      }
      if (table.isTransactional()
          && !table.isInsertOnly()
          && findTable(table.name()).filter(old -> !old.isTransactional()).isPresent()) {
        SqliteTransactions.seedWriteIds(sql, table.name());
      }
      sql.update(
          """
          INSERT INTO tables (database_name, name, definition) VALUES (?, ?, ?)
          ON CONFLICT DO UPDATE SET definition = excluded.definition""",
          table.name().database(),
          table.name().table(),
          Encoder.encode(warehouse, table, Encoder::table));
    }

    @Override
    public void renameTable(TableName from, TableName to) {
      if (id(from) >= 0) {
        SqliteTransactions.renameWriteIds(sql, from, to);
      }
      sql.update(
          "UPDATE tables SET database_name = ?, name = ? WHERE id = ?",
          to.database(),
          to.table(),
          id(from));
    }

    @Override
    public void dropTable(TableName name) {
      sql.update("DELETE FROM tables WHERE id = ?", id(name));
      SqliteTransactions.forgetWriteIds(sql, name);
    }

    @Override
    public void putPartitions(TableName table, List<Partition> partitions) {
      writePartitions(id(table), partitions);
    }

    @Override
    public void dropPartitions(TableName table, List<List<String>> values) {
      long id = id(table);
      for (List<String> each : values) {
        sql.update("DELETE FROM partitions WHERE table_id = ? AND name = ?", id, key(each));
      }
    }

    @Override
    public void putFunction(StoredFunction function) {
      sql.update(
          "INSERT OR REPLACE INTO functions VALUES (?, ?, ?)",
          function.database(),
          function.name(),
          Encoder.encode(warehouse, function, Encoder::function));
    }

    @Override
    public void dropFunction(String database, String name) {
      sql.update("DELETE FROM functions WHERE database_name = ? AND name = ?", database, name);
    }
  }
}
