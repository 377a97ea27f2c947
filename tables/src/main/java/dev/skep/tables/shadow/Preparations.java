package dev.skep.tables.shadow;

import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.Rewrite;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.storage.EffectiveStorage;
import dev.skep.semantic.storage.SparkTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Throws the {@link Preparation} for whatever a statement needs and the shadow lacks. Each step
 * looks again once it has its locks, since another session may have come first.
 */
record Preparations(ShadowFolders folders) {
  static final String OPERATION = "SHADOW";

  void needDatabase() {
    if (!folders.view.registry().exists()) {
      throw inRegistry((registry, effects) -> {});
    }
  }

  /** Gives the name of the stand-in for a table that a statement creates. */
  TableName needName(TableName name) {
    if (name.database().equals(folders.database())) {
      throw ShadowPolicy.refusal("naming the shadow database in a script");
    }
    needDatabase();
    return ShadowRegistry.read(folders.real, folders.database())
        .standIn(name)
        .orElseThrow(() -> inRegistry((registry, effects) -> registry.claim(name, folders.real)));
  }

  /** For a production table that a statement changes. */
  Preparation standInFor(Table production) {
    needDatabase();
    SparkTable.checkManageable(production);
    return inRegistry(
        (registry, effects) -> {
          if (registry.standIn(production.name()).isEmpty()) {
            Table now = folders.real.table(production.name(), null);
            Table standIn =
                new StandIns(folders).inheriting(now, registry.claim(now.name(), folders.real));
            folders.forget(standIn.name());
            if (IcebergRecord.is(now)) {
              effects.data(now).fork(folders.checked(standIn));
            } else if (now.view() != null) {
              effects.change(new CatalogChange.PutTable(standIn));
            } else {
              effects.data(folders.checked(standIn)).create();
            }
          }
        });
  }

  /** Gives the keeper of a folder, with this format and these columns. */
  Table needKeeper(String place, String origin, Storage storage, Inheritance inheritance) {
    needDatabase();
    Optional<Table> old = folders.keeper(place);
    if (old.isPresent()
        && !old.get().isPartitioned()
        && old.get().storage().schema().equals(storage.schema())
        && old.get().storage().format().serde().equals(storage.format().serde())
        && old.get()
            .storage()
            .format()
            .properties()
            .entrySet()
            .containsAll(storage.format().properties().entrySet())) {
      return old.get();
    }
    Table fresh = new StandIns(folders).keeper(place, origin, storage, inheritance);
    Table keeper =
        old.map(each -> Inheritance.of(each).storeIn(fresh.withStorage(at(storage, each))))
            .orElse(fresh);
    folders.forget(keeper.name());
    throw new Preparation(
        List.of(
            Commands.writing(
                OPERATION,
                Entity.of(folders.checked(keeper)),
                effects -> {
                  if (folders.keeper(place).isPresent() == old.isPresent()) {
                    // A Metastore alters no column to a type that does not hold the old one.
                    old.ifPresent(each -> effects.change(new CatalogChange.DropTable(each.name())));
                    effects.data(keeper).create();
                  }
                })));
  }

  /** For a write that builds on the rows of these partitions. */
  void needRows(Table table, List<List<String>> partitions) {
    needCopies(table, folders.view.inherited(table, partitions));
  }

  void needAllRows(Table table) {
    needCopies(table, folders.view.allInherited(table));
  }

  private void needCopies(Table shown, List<Partition> inherited) {
    if (inherited.isEmpty()) {
      return;
    }
    Table table = folders.checked(folders.real.table(shown.name(), null));
    List<Entity> inputs =
        Stream.concat(Stream.of(table), folders.view.base(table).stream()).map(Entity::of).toList();
    throw new Preparation(
        table.isTransactional()
            ? inherited.stream().map(each -> rowCopy(table, each, inputs)).toList()
            : List.of(fileCopy(table, inherited.stream().map(Partition::values).toList(), inputs)));
  }

  /** The files of a transactional table count only under its own write ids. */
  private AnalyzedStatement rowCopy(Table recorded, Partition partition, List<Entity> inputs) {
    Table table = EffectiveStorage.toWrite(recorded, folders.settings);
    Scan scan = Rewrite.scan(table, table.isPartitioned() ? List.of(partition) : null);
    // Rows from before a constraint was added are copied like the others.
    Target target =
        new Target.IntoTable(
            table.withConstraints(List.of()), recorded, Target.Mode.OVERWRITE, partition.values());
    return new AnalyzedStatement.Query(
        OPERATION,
        new QueryPlan(List.of(), List.of(new Sink(target, scan.output(), scan))),
        inputs,
        List.of(Entity.of(recorded)));
  }

  private AnalyzedStatement fileCopy(Table table, List<List<String>> values, List<Entity> inputs) {
    String location = table.storage().location();
    return new AnalyzedStatement.Command(
        OPERATION,
        inputs,
        // A command that writes to a directory also locks its inputs.
        List.of(Entity.of(table), Entity.directory(location)),
        List.of(),
        effects -> {
          for (Partition each : folders.view.inherited(table, values)) {
            String source = folders.resolveFor(table, each.storage().location());
            Table like =
                table.isPartitioned()
                    ? table.withStorage(at(each.storage(), table))
                    : Inheritance.ended(table);
            effects
                .data(like)
                .load(
                    new LooseFiles(folders.settings).dataFiles(source),
                    PartitionSpec.of(like, each.values(), folders.settings),
                    /* overwrite= */ true,
                    /* keepSources= */ true);
          }
        });
  }

  private static Storage at(Storage storage, Table table) {
    return storage.withLocation(table.storage().location());
  }

  /** Edits the registry, and makes the database if there is none. */
  private Preparation inRegistry(BiConsumer<ShadowRegistry, Effects> edit) {
    String name = folders.database();
    Catalog real = folders.real;
    return new Preparation(
        List.of(
            Commands.writing(
                OPERATION,
                Entity.database(name),
                effects -> {
                  ShadowRegistry registry = ShadowRegistry.read(real, name);
                  edit.accept(registry, effects);
                  Database database =
                      real.findDatabase(name)
                          .orElseGet(
                              () ->
                                  new Database(
                                      name,
                                      "Shadow runs of Skep",
                                      TableLocations.ofDatabase(real, name),
                                      CoreSettings.user(folders.settings),
                                      Map.of()));
                  effects.createDatabase(registry.storedIn(database));
                })));
  }
}
