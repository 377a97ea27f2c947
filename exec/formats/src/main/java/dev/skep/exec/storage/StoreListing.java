package dev.skep.exec.storage;

import dev.skep.exec.setting.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects below one directory of a store, from which the files of many tables' folders come.
 */
public final class StoreListing {
  /** As a walk of a file system meets them: a/b comes before a.b. */
  private static final Comparator<FileEntry> BY_NAMES =
      Comparator.comparing(file -> file.path().replace('/', '\0'));

  private final NavigableMap<String, FileEntry> objects = new TreeMap<>();

  StoreListing(ObjectStore store, String directory) {
    store.objects(directory).forEach(file -> objects.put(file.path(), file));
  }

  /**
   * The {@link Volume#dataFiles} of those directories that lie in object stores.
   *
   * @param root a directory that holds little but some of them, so that one listing serves those
   */
  public static Map<String, List<FileEntry>> dataFiles(
      List<String> directories, @Nullable String root, Settings settings) {
    Map<String, List<FileEntry>> files = new HashMap<>();
    List<String> apart = new ArrayList<>();
    StoreListing whole = null;
    for (String directory : new LinkedHashSet<>(directories)) {
      if (!ObjectStores.holds(directory, settings)) {
        continue;
      } else if (root == null || !Locations.isWithin(directory, root)) {
        apart.add(directory);
        continue;
      }
      whole = whole == null ? new StoreListing(ObjectStores.of(root, settings), root) : whole;
      files.put(directory, whole.dataFiles(Locations.qualify(directory, settings)));
    }
    List<List<FileEntry>> listed =
        Requests.map(
            apart, settings, directory -> Volume.of(directory, settings).dataFiles(directory));
    for (int i = 0; i < apart.size(); i++) {
      files.put(apart.get(i), listed.get(i));
    }
    return files;
  }

  List<FileEntry> dataFiles(String path) {
    String prefix = Locations.child(path, "");
    List<FileEntry> below =
        objects.tailMap(prefix).values().stream()
            .takeWhile(file -> file.path().startsWith(prefix))
            .filter(
                file ->
                    Stream.of(file.path().substring(prefix.length()).split("/"))
                        .noneMatch(Locations::isHidden))
            .sorted(BY_NAMES)
            .toList();
    // Some tools mark a directory with an empty object of its own name.
    return below.isEmpty() ? Stream.ofNullable(objects.get(path)).toList() : below;
  }
}
