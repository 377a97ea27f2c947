package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * Paths as Hadoop spells them: an optional scheme and authority, then names that are taken
 * literally. Nothing is percent-decoded, so a partition's escaped name stays as it is.
 */
public final class Locations {
  private static final String LOCAL_SCHEME = "file:";

  private Locations() {}

  /**
   * The absolute, normalized form with a scheme, such as {@code file:/a/b} or {@code
   * hdfs://host:8020/a/b}. A path without a scheme lies on {@code fs.defaultFS}.
   */
  public static String qualify(String path, Settings settings) {
    boolean local =
        schemeLength(path) == 0
            ? isLocal(HadoopSettings.defaultFileSystem(settings))
            : isLocal(path);
    return local ? local(path) : HadoopVolume.qualify(path, settings);
  }

  /** The qualified form of a path on the local disk, whatever {@code fs.defaultFS} says. */
  public static String local(String path) {
    return LOCAL_SCHEME + toLocalPath(path).toAbsolutePath().normalize();
  }

  /** Whether a qualified path lies on the local disk. */
  public static boolean isLocal(String path) {
    return path.regionMatches(true, 0, LOCAL_SCHEME, 0, LOCAL_SCHEME.length());
  }

  /** A local path, with or without its scheme, for {@code java.nio}. */
  public static Path toLocalPath(String path) {
    try {
      return Path.of(withoutRoot(path));
    } catch (InvalidPathException e) {
      throw ErrorCode.INVALID_PATH.raise(path, e.getReason()).causedBy(e);
    }
  }

  /** The scheme and authority, such as {@code hdfs://host:8020}; equal for paths of one volume. */
  public static String root(String path) {
    int end = schemeLength(path);
    if (end > 0 && path.startsWith("//", end)) {
      int slash = path.indexOf('/', end + 2);
      return slash < 0 ? path : path.substring(0, slash);
    }
    return path.substring(0, end);
  }

  public static String withoutRoot(String path) {
    return path.substring(root(path).length());
  }

  public static String child(String directory, String name) {
    return directory.endsWith("/") ? directory + name : directory + "/" + name;
  }

  /** The directory above a qualified path; a volume's top is its own parent. */
  public static String parent(String path) {
    return path.substring(0, Math.max(path.lastIndexOf('/'), root(path).length() + 1));
  }

  public static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Whether a qualified path is a directory or lies below it. */
  public static boolean isWithin(String path, String directory) {
    return path.equals(directory) || path.startsWith(child(directory, ""));
  }

  /** Hive reads no file or directory whose name starts with a dot or an underscore. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  /** The setting by which a task learns of a copy, on its own disk, of a cluster's file. */
  public static String localCopyKey(String path) {
    return "skep.local.copy." + path;
  }

  /** The length of a leading scheme with its colon, or 0. */
  private static int schemeLength(String path) {
    int colon = path.indexOf(':');
    int slash = path.indexOf('/');
    return colon > 0 && (slash == colon + 1 || isLocal(path)) ? colon + 1 : 0;
  }
}
