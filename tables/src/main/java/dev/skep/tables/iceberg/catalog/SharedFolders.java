package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.TablePlace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.TableProperties;

/** Finds the catalog's other tables in a table's folder, which may need what it does not. */
public record SharedFolders(Catalog catalog, Settings settings) {
  /** In a shared folder, it has an empty file for each database to or from which a table moved. */
  static final String DATABASE_NOTES = ".skep-databases";

  /** A Metastore cannot be searched by location, so the tables would lose sight of each other. */
  public void beforeMoving(Table table, String database) {
    if (!database.equals(table.name().database()) && neighbours(table).findAny().isPresent()) {
      String notes = notesOf(table);
      Volume volume = Volume.of(notes, settings);
      volume.createDirectories(notes);
      for (String each : List.of(table.name().database(), database)) {
        volume.writeDurably(Locations.child(notes, PartitionNames.escape(each)), new byte[0]);
      }
    }
  }

  /** For a command that deletes files which the table never had. */
  public void checkIsAlone(Table table) {
    neighbours(table).findFirst().ifPresent(other -> refuse(table, other));
  }

  /** For a command that deletes files which the table once had. */
  public void checkHasNoFork(Table table) {
    fork(table).ifPresent(other -> refuse(table, other));
  }

  /** A table with a history of its own from the same beginning, as metadata_location makes one. */
  Optional<TableName> fork(Table table) {
    String uuid = table.properties().get(TableProperties.UUID);
    return neighbours(table)
        .flatMap(name -> catalog.findTable(name).stream())
        .filter(other -> uuid != null && uuid.equals(other.properties().get(TableProperties.UUID)))
        .map(Table::name)
        .findFirst();
  }

  private Stream<TableName> neighbours(Table table) {
    String own = Locations.qualify(table.storage().location(), settings);
    Set<String> databases = new LinkedHashSet<>(List.of(Database.DEFAULT, table.name().database()));
    String notes = notesOf(table);
    Volume.of(notes, settings)
        .list(notes)
        .forEach(note -> databases.add(PartitionNames.unescape(note.name())));
    return catalog.tableLocations(databases, Set.of(table.name().table())).stream()
        .filter(other -> !other.table().equals(table.name()) && isSame(other.location(), own))
        .map(TablePlace::table);
  }

  private String notesOf(Table table) {
    return Locations.child(Locations.qualify(table.storage().location(), settings), DATABASE_NOTES);
  }

  /** The names go first, since another table's file system may be out of reach. */
  private boolean isSame(String location, String own) {
    return Locations.name(location.replaceFirst("/+$", "")).equals(Locations.name(own))
        && Locations.qualify(location, settings).equals(own);
  }

  private static void refuse(Table table, TableName other) {
    throw ErrorCode.INVALID_PATH.raise(
        table.storage().location(), "the table " + other + " may need the files there too");
  }
}
