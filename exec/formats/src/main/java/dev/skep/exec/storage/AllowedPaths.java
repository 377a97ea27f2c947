package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.permission.RemoteSettings;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The paths that a session's user may name. Without {@link Permission#PATHS}, those are the open
 * folders and the default file system unless that is the local disk, apart from the closed folders.
 * Local paths are compared after their links are followed.
 */
public final class AllowedPaths {
  private static final String OPEN_KEY = "skep.statement.paths.open";
  private static final String CLOSED_KEY = "skep.statement.paths.closed";

  /** Begins the names of the embedded catalog, of staged files and of temporary tables. */
  private static final String PRIVATE_NAME = "/.skep";

  private final Settings settings;
  private final boolean limited;
  private final List<String> open;
  private final List<String> closed;

  private AllowedPaths(Settings settings, boolean limited, List<String> open, List<String> closed) {
    this.settings = settings;
    this.limited = limited;
    this.open = open;
    this.closed = closed;
  }

  /**
   * Notes the folders in the settings that a session starts with.
   *
   * @param open with a scheme; a bare {@code s3a://} stands for all of its kind
   * @param closed files and folders that an open folder may hold, with a scheme
   */
  public static Settings noteIn(Settings startup, List<String> open, List<String> closed) {
    return startup
        .with(OPEN_KEY, String.join("\n", open))
        .with(CLOSED_KEY, String.join("\n", closed));
  }

  public static AllowedPaths of(Settings settings) {
    return settings.derived(AllowedPaths.class, AllowedPaths::read);
  }

  /** With a table's own folder, where the catalog says that it lies. */
  public AllowedPaths including(String folder) {
    return !limited || folder.isEmpty()
        ? this
        : new AllowedPaths(
            settings,
            true,
            Stream.concat(open.stream(), Stream.of(comparable(folder, settings))).toList(),
            closed);
  }

  /** {@link Locations#qualify}, for a path that a user gives. No other file system is contacted. */
  public String qualify(String path) {
    check(path);
    return Locations.qualify(path, settings);
  }

  public void check(String path) {
    if (!limited) {
      return;
    }
    String real = comparable(path, settings);
    if (open.stream().noneMatch(folder -> leadsTo(folder, real))) {
      throw ErrorCode.NOT_ALLOWED.raise(
          "use the path " + path,
          "it is outside the warehouse and the folders of " + RemoteSettings.PATHS.key());
    }
    checkNotClosed(path);
  }

  /** For a path that Skep chooses by a name of the user's. */
  public void checkNotClosed(String path) {
    if (limited) {
      String real = comparable(path, settings);
      if (closed.stream()
          .anyMatch(place -> Locations.isWithin(real, place) || Locations.isWithin(place, real))) {
        throw serversOwn(path);
      }
    }
  }

  private static SkepException serversOwn(String path) {
    return ErrorCode.NOT_ALLOWED.raise(
        "use the path " + path, "the server keeps files of its own there");
  }

  private static boolean leadsTo(String folder, String path) {
    return (folder.endsWith("://") ? path.startsWith(folder) : Locations.isWithin(path, folder))
        && !path.substring(folder.length() - 1).contains(PRIVATE_NAME);
  }

  private static AllowedPaths read(Settings settings) {
    if (Permissions.of(settings).allow(Permission.PATHS)) {
      return new AllowedPaths(settings, false, List.of(), List.of());
    }
    String cluster = comparable("/", settings);
    List<String> open =
        Stream.concat(
                noted(OPEN_KEY, settings),
                Locations.isLocal(cluster) ? Stream.empty() : Stream.of(cluster))
            .toList();
    // A warehouse may lie in the scratch folder, and is open all the same.
    List<String> closed =
        noted(CLOSED_KEY, settings)
            .filter(place -> open.stream().noneMatch(folder -> folder.startsWith(place + "/")))
            .toList();
    return new AllowedPaths(settings, true, open, closed);
  }

  private static Stream<String> noted(String key, Settings settings) {
    return Objects.requireNonNullElse(settings.get(key), "")
        .lines()
        .map(folder -> folder.endsWith("://") ? folder : comparable(folder, settings));
  }

  /** The one form of all spellings of a path, which is found without asking any server. */
  private static String comparable(String path, Settings settings) {
    String cluster = Locations.root(HadoopSettings.defaultFileSystem(settings));
    String written = Locations.root(path);
    if (Locations.isLocal(written.isEmpty() ? cluster : written)) {
      try {
        return Locations.local(
            Locations.toLocalPath(Locations.local(path)).toFile().getCanonicalPath());
      } catch (IOException e) {
        throw FileErrors.unreadable(path, e);
      }
    }
    String names = Locations.withoutRoot(path);
    if (written.isEmpty() && path.startsWith("//")) {
      throw ErrorCode.INVALID_PATH.raise(path, "it has a host but no scheme");
    } else if (written.isEmpty() && !path.startsWith("/")) {
      names = Locations.withoutRoot(Locations.qualify(path, settings));
    }
    String root = (isSpellingOf(written, cluster) ? cluster : written).toLowerCase(Locale.ROOT);
    return root + Locations.toLocalPath("/" + names).normalize();
  }

  /** As in Hadoop, a path on the default file system may leave out the port, the host or all. */
  private static boolean isSpellingOf(String root, String cluster) {
    boolean withoutHost = root.isEmpty() || root.endsWith(":") || root.endsWith("://");
    return cluster.startsWith(withoutHost ? root : root + ":");
  }
}
