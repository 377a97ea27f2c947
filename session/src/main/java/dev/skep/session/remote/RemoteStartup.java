package dev.skep.session.remote;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.permission.RemoteSettings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.exec.storage.Locations;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds to an operator's settings what holds a remote user's session to its permissions. */
public final class RemoteStartup {
  private static final String FUNCTION_WHITELIST = "hive.server2.builtin.udf.whitelist";

  private static final Pattern ICEBERG_WAREHOUSE =
      Pattern.compile("iceberg\\.catalog\\..+\\.warehouse");

  /** The keys whose values are the server's own files. */
  private static final Pattern OWN_FILES =
      Pattern.compile(
          "hive\\.aux\\.jars\\.path|skep\\.audit\\.file|skep\\.lineage\\.destination"
              + "|hive\\.exec\\.local\\.scratchdir|hive\\.log\\.dir|.*init\\.file\\.location"
              + "|.*(keytab|store\\.path|(password|users)\\.file)");

  private RemoteStartup() {}

  public static Settings of(Settings operator, Permissions permissions) {
    if (!Objects.requireNonNullElse(operator.get(FUNCTION_WHITELIST), "").isBlank()) {
      throw ErrorCode.UNSUPPORTED.raise(FUNCTION_WHITELIST);
    }
    List<String> open = new ArrayList<>(List.of(WarehouseSettings.location(operator)));
    valuesOf(ICEBERG_WAREHOUSE, operator).filter(RemoteStartup::isAbsolute).forEach(open::add);
    operator.get(RemoteSettings.PATHS).forEach(path -> open.add(localUnlessQualified(path)));
    List<String> closed = new ArrayList<>();
    closed.add(Locations.local(WarehouseSettings.catalogDirectory(operator).toString()));
    closed.add(operator.get(CoreSettings.SCRATCH_DIRECTORY));
    valuesOf(OWN_FILES, operator).forEach(path -> closed.add(localUnlessQualified(path)));
    return AllowedPaths.noteIn(permissions.imposedOn(operator), open, closed);
  }

  private static Stream<String> valuesOf(Pattern keys, Settings settings) {
    return settings.values().entrySet().stream()
        .filter(entry -> keys.matcher(entry.getKey()).matches())
        .flatMap(entry -> Stream.of(entry.getValue().split(",")))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  /** A REST catalog's warehouse may be just a name. */
  private static boolean isAbsolute(String path) {
    return path.startsWith("/") || !Locations.root(path).isEmpty();
  }

  private static String localUnlessQualified(String path) {
    return Locations.root(path).isEmpty() ? Locations.local(path) : path;
  }
}
