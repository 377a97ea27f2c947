package dev.skep.tables.warehouse;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.TableData;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.TransactionStore;
import dev.skep.tables.files.Disposal;
import dev.skep.tables.files.FileLoad;
import dev.skep.tables.layout.Compactor;
import dev.skep.tables.layout.PendingChanges;
import dev.skep.tables.transaction.CompactionRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Notes what a command wants, for its transaction to carry out. */
final class CommandEffects implements Effects {
  private final TableLayouts layouts;
  private final PendingChanges changes;
  private final Supplier<Optional<TransactionStore>> transactions;
  private final List<List<String>> rows = new ArrayList<>();
  private @Nullable CompactionRun compaction;
  private @Nullable String database;
  private @Nullable StoredFunction createdFunction;
  private @Nullable String droppedFunction;

  CommandEffects(
      TableLayouts layouts,
      PendingChanges changes,
      Supplier<Optional<TransactionStore>> transactions) {
    this.transactions = transactions;
    this.layouts = layouts;
    this.changes = changes;
  }

  CommandResult result() {
    return new CommandResult(rows, database, createdFunction, droppedFunction);
  }

  Optional<CompactionRun> compaction() {
    return Optional.ofNullable(compaction);
  }

  @Override
  public void print(List<String> row) {
    rows.add(row);
  }

  @Override
  public void useDatabase(String name) {
    database = name;
  }

  @Override
  public void createTemporaryFunction(StoredFunction function) {
    createdFunction = function;
  }

  @Override
  public void dropTemporaryFunction(String name) {
    droppedFunction = name;
  }

  @Override
  public void change(CatalogChange change) {
    if (change instanceof CatalogChange.PutTable put) {
      redefine(put.table(), Map.of());
    } else {
      changes.inCatalog(change);
    }
  }

  @Override
  public void redefine(Table changed, Map<String, String> renamed) {
    layouts.of(changed).redefine(changed, renamed, changes);
  }

  @Override
  public TableData data(Table table) {
    return layouts.of(table).data(table, changes);
  }

  @Override
  public void copyFiles(List<FileEntry> files, String directory) {
    changes.load(
        new FileLoad(
            files, directory, /* overwrite= */ false, Disposal.PURGE, /* keepSources= */ true));
  }

  @Override
  public void writeFile(String path, String text) {
    changes.inFiles(files -> files.addText(path, text));
  }

  @Override
  public void compact(Table table, List<Partition> partitions, CompactionRequest request) {
    Compactor compactor =
        layouts
            .of(table)
            .compactor(table)
            .orElseThrow(() -> ErrorCode.UNSUPPORTED.raise("compacting " + table.name()));
    compaction = new CompactionRun(table, partitions, request, compactor);
  }

  @Override
  public Optional<TransactionStore> transactions() {
    return transactions.get();
  }

  @Override
  public void createDatabase(Database created) {
    changes.inFiles(files -> files.createDirectory(created.location()));
    changes.inCatalog(new CatalogChange.PutDatabase(created));
  }

  @Override
  public void dropDatabase(Database dropped) {
    changes.inCatalog(new CatalogChange.DropDatabase(dropped.name()));
    changes.inFiles(files -> files.deleteIfEmpty(dropped.location()));
  }
}
