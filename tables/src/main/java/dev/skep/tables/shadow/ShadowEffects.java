package dev.skep.tables.shadow;

import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.TransactionStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns all that a command asks for into changes of the shadow database, or refuses it. */
final class ShadowEffects implements Effects, CatalogChange.Visitor {
  final Effects below;
  final ShadowFolders folders;

  /** The stand-ins that the command creates, by the names that it has for them. */
  private final Map<TableName, Table> declared;

  /** The tables as the command's earlier requests have left them. */
  private final Map<TableName, Table> edited = new HashMap<>();

  private @Nullable ShadowRegistry registry;

  ShadowEffects(Effects below, ShadowFolders folders, Map<TableName, Table> declared) {
    this.below = below;
    this.folders = folders;
    this.declared = declared;
  }

  /** Stores the claims, if the command has made any. */
  void finish() {
    if (registry != null) {
      below.change(
          new CatalogChange.PutDatabase(
              registry.storedIn(folders.real.database(folders.database(), null))));
    }
  }

  /** The registry, to be changed. The command holds the database's lock. */
  ShadowRegistry registry() {
    if (registry == null) {
      registry = ShadowRegistry.read(folders.real, folders.database());
    }
    return registry;
  }

  Optional<Table> declared(TableName name) {
    return Optional.ofNullable(declared.get(name));
  }

  /** The table of that name that may be changed. */
  Table own(TableName name) {
    Table known = edited.getOrDefault(name, declared.get(name));
    return folders.checked(known != null ? known : folders.real.table(name, null));
  }

  void store(Table table, Map<String, String> renamed) {
    edited.put(table.name(), table);
    below.redefine(folders.checked(table), renamed);
  }

  @Override
  public void print(List<String> row) {
    below.print(row);
  }

  @Override
  public void useDatabase(String name) {
    below.useDatabase(name);
  }

  @Override
  public void createTemporaryFunction(StoredFunction function) {
    below.createTemporaryFunction(function);
  }

  @Override
  public void dropTemporaryFunction(String name) {
    below.dropTemporaryFunction(name);
  }

  @Override
  public void change(CatalogChange change) {
    change.accept(this);
  }

  @Override
  public void redefine(Table changed, Map<String, String> renamed) {
    store(
        declared(changed.name())
            .orElseGet(() -> new StandIns(folders).altered(changed, own(changed.name()))),
        renamed);
  }

  @Override
  public TableData data(Table table) {
    return new ShadowData(table, this);
  }

  @Override
  public void copyFiles(List<FileEntry> files, String directory) {
    below.copyFiles(files, checked(directory));
  }

  @Override
  public void writeFile(String path, String text) {
    below.writeFile(checked(path), text);
  }

  @Override
  public void compact(Table table, List<Partition> partitions, CompactionRequest request) {
    throw ShadowPolicy.refusal("a compaction");
  }

  /** For SHOW. The statements that abort are refused by their kind. */
  @Override
  public Optional<TransactionStore> transactions() {
    return below.transactions();
  }

  @Override
  public void createDatabase(Database database) {
    mark(database, ShadowRegistry.CREATED);
  }

  @Override
  public void dropDatabase(Database database) {
    mark(database, ShadowRegistry.DROPPED);
  }

  @Override
  public void putTable(Table table) {
    redefine(table, Map.of());
  }

  @Override
  public void putPartitions(TableName table, List<Partition> partitions) {
    new ShadowPartitions(own(table), this).put(partitions);
  }

  @Override
  public void dropPartitions(TableName table, List<List<String>> values) {
    below.change(new CatalogChange.DropPartitions(own(table).name(), values));
    new ShadowPartitions(own(table), this).hide(values);
  }

  @Override
  public void putFunction(StoredFunction function) {
    String name = registry().claimFunction(function.database(), function.name());
    below.change(
        new CatalogChange.PutFunction(
            new StoredFunction(
                folders.database(), name, function.className(), function.resources())));
  }

  @Override
  public void dropFunction(String database, String name) {
    below.change(
        new CatalogChange.DropFunction(
            folders.database(), registry().claimFunction(database, name)));
  }

  @Override
  public void putDatabase(Database database) {
    throw ShadowPolicy.refusal("this change of " + database.name());
  }

  @Override
  public void dropDatabase(String name) {
    throw ShadowPolicy.refusal("this change of " + name);
  }

  @Override
  public void renameTable(TableName from, TableName to) {
    throw ShadowPolicy.refusal("this change of " + from);
  }

  @Override
  public void dropTable(TableName name) {
    throw ShadowPolicy.refusal("this change of " + name);
  }

  private void mark(Database database, String state) {
    if (database.name().equals(folders.database())) {
      throw ShadowPolicy.refusal("naming the shadow database in a script");
    }
    registry().entries().put(ShadowRegistry.databaseKey(database.name()), state);
  }

  private String checked(String path) {
    if (!folders.isOwn(path)) {
      throw ShadowPolicy.refusal("writing to " + path);
    }
    return path;
  }
}
