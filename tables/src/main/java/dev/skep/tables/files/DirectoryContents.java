package dev.skep.tables.files;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.ObjectStores;
import dev.skep.exec.storage.Requests;
import dev.skep.exec.storage.Volume;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What a {@link FilePlan} knows of directories. Each is looked at only once. */
final class DirectoryContents {
  private final Settings settings;
  private final Map<String, Optional<FileEntry>> statuses = new HashMap<>();
  private final Map<String, Set<String>> names = new HashMap<>();

  private record Look(String directory, Optional<FileEntry> status, Set<String> names) {}

  DirectoryContents(Settings settings) {
    this.settings = settings;
  }

  /** What was at the path before any step. */
  Optional<FileEntry> status(String directory) {
    return statuses.computeIfAbsent(directory, Volume.of(directory, settings)::status);
  }

  /** The visible names after the steps so far. The plan changes the set as it adds steps. */
  Set<String> names(String directory) {
    return names.computeIfAbsent(directory, this::list);
  }

  /** The same without looking: nothing for a directory that no step is about. */
  Set<String> knownNames(String directory) {
    return names.getOrDefault(directory, Set.of());
  }

  /** Looks at those that lie in object stores all at once. */
  void survey(List<String> directories) {
    List<String> remote =
        directories.stream().filter(each -> ObjectStores.holds(each, settings)).distinct().toList();
    for (Look look : Requests.map(remote, settings, this::look)) {
      statuses.putIfAbsent(look.directory(), look.status());
      names.putIfAbsent(look.directory(), look.names());
    }
  }

  private Look look(String directory) {
    Optional<FileEntry> status = Volume.of(directory, settings).status(directory);
    return new Look(directory, status, status.isEmpty() ? new TreeSet<>() : list(directory));
  }

  private Set<String> list(String directory) {
    return Volume.of(directory, settings).list(directory).stream()
        .map(FileEntry::name)
        .filter(name -> !Locations.isHidden(name))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
