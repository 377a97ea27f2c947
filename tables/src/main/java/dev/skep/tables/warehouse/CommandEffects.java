package dev.skep.tables.warehouse;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.write.WholeFiles;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Notes what a command wants, for its transaction to carry out. */
final class CommandEffects implements Effects {
  private final Settings settings;
  private final BooleanSupplier cancelled;
  private final List<List<String>> rows = new ArrayList<>();
  private final List<CatalogChange> catalogChanges = new ArrayList<>();
  private final List<Consumer<FilePlan>> fileChanges = new ArrayList<>();
  private final List<FileLoad> loads = new ArrayList<>();
  private @Nullable String database;
  private @Nullable StoredFunction createdFunction;
  private @Nullable String droppedFunction;

  CommandEffects(Settings settings, BooleanSupplier cancelled) {
    this.settings = settings;
    this.cancelled = cancelled;
  }

  CommandResult result() {
    return new CommandResult(rows, database, createdFunction, droppedFunction);
  }

  List<CatalogChange> catalogChanges() {
    return catalogChanges;
  }

  boolean changesAnything() {
    return !catalogChanges.isEmpty() || !fileChanges.isEmpty();
  }

  /** Does the slow copying, while readers are still let in. */
  void stageFiles(FilePlan files) {
    loads.forEach(load -> load.stage(files, cancelled));
  }

  void planFiles(FilePlan files) {
    fileChanges.forEach(change -> change.accept(files));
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
    catalogChanges.add(change);
  }

  @Override
  public Estimates measure(Table table, Storage storage) {
    ReadRequest request =
        new ReadRequest(table.effectiveFormat(storage), storage.schema(), List.of(), List.of());
    Estimates total = Estimates.EMPTY;
    for (FileEntry file : Volume.of(storage.location(), settings).dataFiles(storage.location())) {
      if (cancelled.getAsBoolean()) {
        throw ErrorCode.CANCELLED.raise();
      }
      LongAdder count = new LongAdder();
      try (TaskContext context = TaskContext.standalone(settings)) {
        WholeFiles.read(file, request, context, batch -> count.add(batch.size()));
      }
      total = total.plus(new Estimates(1, count.sum(), file.length()));
    }
    return total;
  }

  @Override
  public void createDirectory(String location) {
    fileChanges.add(files -> files.createDirectory(location));
  }

  @Override
  public void move(String from, String to) {
    fileChanges.add(files -> files.move(from, to));
  }

  @Override
  public void delete(String location) {
    fileChanges.add(files -> files.delete(location));
  }

  @Override
  public void deleteIfEmpty(String location) {
    fileChanges.add(files -> files.deleteIfEmpty(location));
  }

  @Override
  public void truncate(String location) {
    fileChanges.add(files -> files.clear(location));
  }

  @Override
  public void load(List<FileEntry> files, String location, boolean overwrite, boolean keepSources) {
    FileLoad load = new FileLoad(files, location, overwrite, keepSources);
    loads.add(load);
    fileChanges.add(load::plan);
  }
}
