package dev.skep.tables.shadow;

import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Maps the folders that a script names to those in which the shadow has written for them.
 *
 * <p>What a script writes to a folder of no table, or leaves in one when it drops an external
 * table, is kept by a <i>keeper</i>: a table of the shadow database that no name of the script
 * leads to.
 */
final class ShadowFolders {
  /** The property that marks a keeper, and says how it came about. */
  static final String KEEPER = "skep.shadow.keeper";

  final ShadowCatalog view;
  final Catalog real;
  final Settings settings;
  private final Map<String, String> knownPlaces;
  private @Nullable List<String> names;

  ShadowFolders(ShadowCatalog view, Settings settings, Map<String, String> knownPlaces) {
    this.view = view;
    this.real = view.real();
    this.settings = settings;
    this.knownPlaces = knownPlaces;
  }

  String database() {
    return view.registry().database();
  }

  /** To be told of each table whose definition is about to change. */
  void forget(TableName table) {
    knownPlaces.remove(table.table());
  }

  /** Where a path's files are read: in the shadow if that has written them, else at the path. */
  String resolve(String path) {
    return resolveExcept(path, null);
  }

  /** The same for a folder that a table reads and has not written. */
  String resolveFor(Table reader, String folder) {
    return view.inheritance(reader).hasLeft(folder) ? folder : resolveExcept(folder, reader.name());
  }

  private String resolveExcept(String path, @Nullable TableName reader) {
    List<Table> holders = tablesAt(place -> Locations.isWithin(path, place), reader);
    for (Table holder : holders) {
      Inheritance inheritance = Inheritance.of(holder);
      String rest = path.substring(inheritance.place().length());
      String own = holder.storage().location() + rest;
      if (holder.isPartitioned()
          ? (!rest.isEmpty() && !new LooseFiles(settings).matches(own).isEmpty())
          : inheritance.whole().isEmpty()) {
        return own;
      }
    }
    return path;
  }

  /** The plain tables that stand for such folders: the innermost first, and keepers last. */
  List<Table> tablesAt(Predicate<String> test, @Nullable TableName except) {
    List<Table> found = new ArrayList<>();
    for (String table : names()) {
      TableName name = new TableName(database(), table);
      String place =
          knownPlaces.computeIfAbsent(
              table, unused -> real.findTable(name).map(ShadowFolders::place).orElse(""));
      if (!place.isEmpty() && !name.equals(except) && test.test(place)) {
        real.findTable(name).filter(now -> place(now).equals(place)).ifPresent(found::add);
      }
    }
    found.sort(
        Comparator.<Table>comparingInt(table -> -place(table).length())
            .thenComparing(ShadowFolders::isKeeper));
    return found;
  }

  TableName keeperName(String place) {
    String last = Locations.name(place).replaceAll("\\W", "_");
    String hash = UUID.nameUUIDFromBytes(place.getBytes(StandardCharsets.UTF_8)).toString();
    return new TableName(
        database(),
        "folder_" + last.substring(0, Math.min(40, last.length())) + "_" + hash.substring(0, 8));
  }

  Optional<Table> keeper(String place) {
    return real.findTable(keeperName(place));
  }

  static boolean isKeeper(Table table) {
    return table.properties().containsKey(KEEPER);
  }

  /**
   * A folder that nothing has. An external table's stays behind in a rename, so it must not be the
   * one that a managed table of that name would be moved to.
   */
  String fresh(TableName name, Table table) {
    String unique = UUID.randomUUID().toString();
    if (table.temporary()) {
      return Locations.child(TableLocations.temporaryTables(real), unique);
    }
    String usual = TableLocations.ofTable(real, name, table.isTransactional());
    return (table.kind() == Table.Kind.MANAGED && !Volume.of(usual, settings).exists(usual))
        ? usual
        : usual + "-" + unique.substring(0, 8);
  }

  /** Whether a path lies below the shadow database's folders, or among the temporary tables. */
  boolean isOwn(String path) {
    Stream<String> roots =
        real.findDatabase(database()).stream()
            .flatMap(
                found ->
                    Stream.concat(
                        Stream.of(found.location()),
                        real.managedLocation(new TableName(database(), "any")).stream()
                            .map(Locations::parent)));
    return Stream.concat(roots, Stream.of(TableLocations.temporaryTables(real)))
        .anyMatch(root -> Locations.isWithin(path, root) && !path.equals(root));
  }

  /** The last check before a table is written, whatever has led there. */
  Table checked(Table table) {
    if (!view.isOwn(table) || (table.view() == null && !isOwn(table.storage().location()))) {
      throw ShadowPolicy.refusal("changing " + table.name() + " at " + table.storage().location());
    }
    return table;
  }

  /** The same for the partitions of a table that has passed. */
  static void checkWithin(Table table, List<Partition> partitions) {
    for (Partition partition : partitions) {
      String location = partition.storage().location();
      if (table.view() == null && !Locations.isWithin(location, table.storage().location())) {
        throw ShadowPolicy.refusal("changing a partition of " + table.name() + " at " + location);
      }
    }
  }

  /** Empty for a table whose files mean nothing without its write ids or its metadata. */
  private static String place(Table table) {
    return (table.isTransactional() || IcebergRecord.is(table))
        ? ""
        : Inheritance.of(table).place();
  }

  private List<String> names() {
    if (names == null) {
      names = view.registry().exists() ? real.tableNames(database()) : List.of();
    }
    return names;
  }
}
