package dev.skep.tables.warehouse;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Warning;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Notices when the catalog in use is not the one that Hive would use with the same settings. */
final class CatalogChoice {
  /** The keys by which builds of Hive replace the Metastore's client, as for AWS Glue. */
  private static final List<String> CLIENT_CLASS_KEYS =
      List.of(
          "hive.metastore.client.factory.class",
          "hive.imetastoreclient.factory.class",
          "hive.metastore.client.class",
          "hive.metastore.client.impl",
          "metastore.client.class",
          "metastore.client.impl");

  private CatalogChoice() {}

  /** Throws where Skep cannot follow the settings, or would have to warn and is strict. */
  static Optional<Warning> check(Settings settings) {
    boolean metastore = WarehouseSettings.usesMetastore(settings);
    if (!metastore && !settings.get(WarehouseSettings.CATALOG_DIRECTORY).isEmpty()) {
      return Optional.empty();
    }
    refuseOtherClients(settings);
    Optional<Warning> doubt =
        metastore
            ? overriddenUris(settings)
                .map(
                    reason ->
                        new Warning(
                            reason,
                            1,
                            "the Metastore at "
                                + WarehouseSettings.identity(settings)
                                + " is in use"))
            : pointerElsewhere(settings)
                .map(
                    reason ->
                        new Warning(
                            reason + ", so Skep uses a private catalog, which Hive does not see",
                            1,
                            WarehouseSettings.catalogDirectory(settings)
                                + "; choose a catalog with hive.metastore.uris or skep.catalog.dir"));
    if (doubt.isPresent() && settings.get(CoreSettings.STRICT)) {
      throw ErrorCode.STRICT_VIOLATION.raise(doubt.get().subject() + ": " + doubt.get().example());
    }
    return doubt;
  }

  private static void refuseOtherClients(Settings settings) {
    for (String key : CLIENT_CLASS_KEYS) {
      String name = text(settings, key);
      if (!name.isEmpty() && !name.startsWith("org.apache.hadoop.hive.")) {
        throw ErrorCode.UNSUPPORTED.raise(
            "the catalog client " + name + ", which " + key + " names,");
      }
    }
  }

  private static Optional<String> overriddenUris(Settings settings) {
    String older = settings.get(WarehouseSettings.HIVE_METASTORE_URIS);
    String inUse = settings.get(WarehouseSettings.METASTORE_URIS);
    return older == null
            || WarehouseSettings.servers(older).equals(WarehouseSettings.servers(inUse))
        ? Optional.empty()
        : Optional.of("metastore.thrift.uris overrides hive.metastore.uris");
  }

  private static Optional<String> pointerElsewhere(Settings settings) {
    String noted = text(settings, WarehouseSettings.CATALOG_ELSEWHERE);
    if (!noted.isEmpty()) {
      return Optional.of(noted);
    } else if (!text(settings, WarehouseSettings.DATABASE_URL).isEmpty()) {
      // The URL itself may hold a password.
      return Optional.of(
          "the database of "
              + WarehouseSettings.DATABASE_URL
              + " is reached only through a Metastore server");
    }
    return overriddenUris(settings)
        .or(
            () ->
                WarehouseSettings.otherCatalog(settings)
                    .map(
                        name ->
                            "metastore.catalog.default names "
                                + name
                                + " but no Metastore is set"));
  }

  private static String text(Settings settings, String key) {
    return Objects.requireNonNullElse(settings.get(key), "").strip();
  }
}
