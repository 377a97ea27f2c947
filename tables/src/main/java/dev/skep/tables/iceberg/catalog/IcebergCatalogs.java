package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.IcebergRecord.Note;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/**
 * What one session keeps open of the catalogs that tables name in the property iceberg.catalog. As
 * in Hive, the settings iceberg.catalog.NAME.* describe each.
 */
public final class IcebergCatalogs implements AutoCloseable {
  static final String BY_LOCATION = "location_based_table";
  private static final String OWN = "default_iceberg";

  final RecentValues<String, List<FileScanTask>> recentFiles = new RecentValues<>();
  private final MetadataFiles files = new MetadataFiles();
  private final Map<Map<String, String>, Server> servers = new HashMap<>();

  /**
   * The table with the columns and properties of its metadata. One whose metadata cannot be read is
   * given as recorded, so that it can be dropped; any other use then meets the error.
   */
  public Table describe(Table record, Catalog catalog, Settings settings) {
    try {
      return Note.NEW.in(record).isPresent() ? record : describeOrFail(record, catalog, settings);
    } catch (SkepException raisedWhenUsed) {
      return record;
    }
  }

  Table describeOrFail(Table record, Catalog catalog, Settings settings) {
    return IcebergErrors.translating(
        record,
        () -> {
          MetadataKeeper keeper = keeper(record, null, catalog, settings);
          TableMetadata metadata = keeper.find().orElseThrow(() -> missing(record));
          new VolumeIo(settings, record.storage().location()).checked(metadata);
          Table shown = RecordContents.shown(record, metadata);
          String location =
              keeper instanceof FolderKeeper folder
                  ? folder.location()
                  : Locations.qualify(metadata.location(), settings);
          return shown.withStorage(shown.storage().withLocation(location));
        });
  }

  static SkepException missing(Table table) {
    String catalog = table.properties().getOrDefault(IcebergRecord.CATALOG, OWN);
    return ErrorCode.CATALOG_FAILED.raise(
        "there is no Iceberg table for "
            + table.name()
            + switch (catalog) {
              case OWN -> ", as it lacks the property " + IcebergRecord.METADATA_LOCATION;
              case BY_LOCATION -> " at " + table.storage().location();
              default -> " in the catalog " + catalog;
            });
  }

  /**
   * @param replaced the record that a new table takes the place of
   */
  MetadataKeeper keeper(Table table, @Nullable Table replaced, Catalog catalog, Settings settings) {
    VolumeIo io = new VolumeIo(settings, table.storage().location());
    String name = table.properties().getOrDefault(IcebergRecord.CATALOG, OWN);
    Consumer<TableMetadata> created =
        metadata -> {
          if (!catalog.swapTable(
              replaced, keeper(table, replaced, catalog, settings).record(table, metadata))) {
            throw ErrorCode.ALREADY_EXISTS.raise("Table " + table.name());
          }
        };
    if (name.equals(BY_LOCATION)) {
      return new FolderKeeper(
          Locations.qualify(table.storage().location(), settings), files, io, created);
    }
    String prefix = IcebergRecord.CATALOG + "." + name + ".";
    Map<String, String> options = new TreeMap<>();
    settings
        .values()
        .forEach(
            (key, value) -> {
              if (key.startsWith(prefix)) {
                options.put(key.substring(prefix.length()), value);
              }
            });
    String type = options.getOrDefault("catalog-impl", options.get("type"));
    if (type == null && !name.equals(OWN)) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          table.name() + " is in the Iceberg catalog " + name + "; set " + prefix + "type");
    }
    switch (type == null ? "hive" : type.toLowerCase(Locale.ROOT)) {
      case "hive" -> {
        if (options.containsKey("uri")) {
          throw ErrorCode.UNSUPPORTED.raise("a second Metastore (" + prefix + "uri)");
        }
        return new RecordKeeper(table, catalog, files, io);
      }
      case "hadoop" -> {
        String folder = identifier(table).toString().replace('.', '/');
        String location = Locations.child(required(options, prefix, "warehouse"), folder);
        return new FolderKeeper(Locations.qualify(location, settings), files, io, created);
      }
      case "rest", "org.apache.iceberg.rest.restcatalog" -> {
        required(options, prefix, "uri");
        boolean placed =
            Note.NEW.in(table).isPresent()
                && !table
                    .storage()
                    .location()
                    .equals(TableLocations.ofTable(catalog, table.name()));
        return new RestKeeper(server(name, options, io), identifier(table), placed, created);
      }
      default -> throw ErrorCode.UNSUPPORTED.raise("an Iceberg catalog of the type " + type);
    }
  }

  private static TableIdentifier identifier(Table table) {
    return TableIdentifier.parse(
        table.properties().getOrDefault(RecordContents.FOREIGN_NAME, table.name().toString()));
  }

  private static String required(Map<String, String> options, String prefix, String key) {
    String value = options.get(key);
    if (value == null) {
      throw ErrorCode.INVALID_STATEMENT.raise("the setting " + prefix + key + " is missing");
    }
    return value;
  }

  private synchronized org.apache.iceberg.catalog.Catalog server(
      String name, Map<String, String> options, VolumeIo io) {
    Server server = servers.computeIfAbsent(options, unused -> new Server(name, options, io));
    server.io = io;
    return server.client.asCatalog(SessionCatalog.SessionContext.createEmpty());
  }

  @Override
  public synchronized void close() {
    for (Server server : servers.values()) {
      try {
        server.client.close();
      } catch (IOException nothingIsLost) {
        // The connections end with the process.
      }
    }
    servers.clear();
  }

  /** A REST client, which reaches files with the settings of the latest statement. */
  private static final class Server {
    private final RESTSessionCatalog client;
    private volatile VolumeIo io;

    Server(String name, Map<String, String> options, VolumeIo first) {
      io = first;
      client =
          new RESTSessionCatalog(
              config ->
                  HTTPClient.builder(config)
                      .uri(config.get("uri"))
                      .withHeaders(RESTUtil.configHeaders(config))
                      .build(),
              (context, config) -> io);
      client.initialize(name, options);
    }
  }
}
