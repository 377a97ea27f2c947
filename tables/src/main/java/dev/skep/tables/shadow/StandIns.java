package dev.skep.tables.shadow;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Definitions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Defines the tables of the shadow database, from production's and from a script's statements. */
record StandIns(ShadowFolders folders) {
  /**
   * A stand-in owns its files even if it is external, so that dropping the database removes them.
   * Engines take this for "true", and the odd spelling tells it from a value that a script has set.
   */
  private static final String PURGED_ANYWAY = "True";

  /** Whether the table that it stands for would leave its files behind when it is dropped. */
  static boolean keepsFiles(Table standIn) {
    return standIn.kind() == Table.Kind.EXTERNAL
        && PURGED_ANYWAY.equals(standIn.properties().get(IcebergRecord.PURGE));
  }

  /** Whether an Iceberg table is declared over metadata that exists. */
  static boolean adoptsMetadata(Table declared) {
    return declared.storage().columns().isEmpty()
        || declared.properties().containsKey(IcebergRecord.METADATA_LOCATION);
  }

  /** The prefix of its constraints' names, which a Metastore 3 wants unique among all tables. */
  String constraintPrefix() {
    return folders.database() + "_";
  }

  /** Has all that a production table has, and no file. */
  Table inheriting(Table production, TableName name) {
    String place = production.storage().location();
    Inheritance inheritance =
        new Inheritance(place, production.name(), new TreeMap<>(), false)
            .with(place.isEmpty() ? Map.of() : Map.of(Inheritance.WHOLE, place));
    Map<String, String> properties = Estimates.removeFrom(production.properties());
    properties.remove("TRANSLATED_TO_EXTERNAL");
    Table table =
        production.withProperties(properties).withOwner(CoreSettings.user(folders.settings));
    return placed(table, name, inheritance);
  }

  /**
   * For a table that a statement creates. It reads the files that lie at its location, unless the
   * statement would not have found any there.
   *
   * @param filled whether the statement brings the rows
   */
  Table declared(Table table, TableName name, boolean filled) {
    String place = table.storage().location();
    if (IcebergRecord.is(table) && adoptsMetadata(table)) {
      return placed(table, name, new Inheritance(place, table.name(), new TreeMap<>(), false));
    } else if (table.view() != null || folders.isOwn(place)) {
      return table.temporary()
          ? Inheritance.at("").storeIn(table)
          : placed(table, name, Inheritance.at(""));
    }
    Inheritance none = Inheritance.at(place);
    if (filled || table.isTransactional() || IcebergRecord.is(table) || isEmptied(table)) {
      return placed(table, name, none);
    }
    Optional<Table> keeper = predecessor(table);
    if (keeper.isEmpty()) {
      return placed(table, name, none.movedTo(place));
    }
    boolean written = !table.isPartitioned() && Inheritance.of(keeper.get()).whole().isEmpty();
    return confined(
        table.withName(name),
        keeper.get().storage().location(),
        written ? none : none.movedTo(place));
  }

  /** The keeper whose folder a new table takes over, as it would find those files in production. */
  Optional<Table> predecessor(Table declared) {
    return folders
        .keeper(declared.storage().location())
        .filter(
            keeper -> !declared.temporary() && keeper.isPartitioned() == declared.isPartitioned());
  }

  /** For a stand-in that a statement has altered. A new location becomes the one that it reads. */
  Table altered(Table changed, Table before) {
    Inheritance inheritance = Inheritance.of(before);
    String location = changed.storage().location();
    if (!location.equals(before.storage().location())) {
      if (changed.isTransactional() || IcebergRecord.is(changed)) {
        throw ShadowPolicy.refusal("a new location for a transactional or Iceberg table");
      }
      inheritance = inheritance.movedTo(location);
    }
    return confined(changed, before.storage().location(), inheritance);
  }

  /** The keeper of a folder that a statement is about to write. */
  Table keeper(String place, String origin, Storage storage, Inheritance inheritance) {
    TableName name = folders.keeperName(place);
    Table table =
        new Table(
            name,
            Table.Kind.EXTERNAL,
            storage,
            List.of(),
            Map.of(ShadowFolders.KEEPER, origin),
            null);
    return placed(Definitions.newTable(table, false, folders.settings), name, inheritance);
  }

  /** Whether the location is a new table's usual one, or that of one whose drop has emptied it. */
  private boolean isEmptied(Table table) {
    String place = table.storage().location();
    return (table.ownsFiles() && place.equals(TableLocations.ofTable(folders.view, table.name())))
        || folders
            .real
            .findTable(table.name())
            .filter(old -> !table.temporary() && old.ownsFiles())
            .filter(old -> old.storage().location().equals(place))
            .isPresent();
  }

  private Table placed(Table table, TableName name, Inheritance inheritance) {
    String location = table.view() != null ? "" : folders.fresh(name, table);
    return confined(table.withName(name), location, inheritance);
  }

  /**
   * Leaves nothing in a definition by which an engine would write elsewhere, or bind production.
   */
  private Table confined(Table table, String location, Inheritance inheritance) {
    Map<String, String> properties = new TreeMap<>(table.properties());
    if (table.kind() == Table.Kind.EXTERNAL && !table.ownsFiles()) {
      properties.put(IcebergRecord.PURGE, PURGED_ANYWAY);
    }
    if (IcebergRecord.is(table)) {
      properties.keySet().removeIf(IcebergRecord::namesAnotherPlace);
      if (inheritance.base() != null) {
        // Its metadata lists production's files, which no clean-up may delete.
        properties.put(IcebergRecord.COLLECTS_GARBAGE, "false");
      }
    }
    StorageFormat format = table.storage().format();
    Map<String, String> ofSerDe = new TreeMap<>(format.properties());
    // Spark goes by this instead of the location.
    ofSerDe.computeIfPresent("path", (key, old) -> location);
    Materialization materialization = table.materialization();
    return inheritance.storeIn(
        table
            .withProperties(properties)
            .withStorage(
                table.storage().withLocation(location).withFormat(format.withProperties(ofSerDe)))
            .withConstraints(table.temporary() ? table.constraints() : constraints(table))
            .withMaterialization(
                materialization == null
                    ? null
                    : materialization.withRewriteEnabled(false).builtFrom(List.of(), "")));
  }

  private List<Constraint> constraints(Table table) {
    String prefix = constraintPrefix();
    return table.constraints().stream()
        .filter(each -> each.kind() != Constraint.Kind.FOREIGN_KEY)
        .map(
            each ->
                new Constraint(
                    each.name().startsWith(prefix) ? each.name() : prefix + each.name(),
                    each.kind(),
                    each.columns(),
                    each.enabled(),
                    each.rely(),
                    each.expression(),
                    null))
        .toList();
  }
}
