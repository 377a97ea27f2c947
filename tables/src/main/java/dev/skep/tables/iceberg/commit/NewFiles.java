package dev.skep.tables.iceberg.commit;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.tables.iceberg.write.NewLocations;
import dev.skep.tables.iceberg.write.WrittenFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Table;

/** The files of one write, from their names until they are committed or deleted. */
public final class NewFiles {
  private final int id;
  private final String tableLocation;
  private final NewLocations locations;
  private final Settings settings;
  private final List<ContentFile<?>> chosen = new ArrayList<>();
  private final Set<String> reported = new HashSet<>();

  /**
   * @param id tells a statement's writes apart
   */
  public NewFiles(int id, Table table, Settings settings) {
    this.id = id;
    this.tableLocation = Locations.qualify(table.location(), settings);
    this.locations = new NewLocations(table.locationProvider());
    this.settings = settings;
  }

  String tableLocation() {
    return tableLocation;
  }

  public NewLocations locations() {
    return locations;
  }

  /** Chooses this write's files among the notes of the attempts that succeeded. */
  public void collect(List<? extends Serializable> notes) {
    notes.stream()
        .filter(note -> note instanceof WrittenFile written && written.write() == id)
        .map(WrittenFile.class::cast)
        .sorted(Comparator.comparingInt(WrittenFile::task))
        .forEach(written -> chosen.add(written.file()));
    chosen.forEach(file -> reported.add(file.location()));
  }

  /** Takes back files whose rows were written again. */
  void withdraw(List<DataFile> files) {
    chosen.removeAll(new HashSet<>(files));
  }

  public List<DataFile> data() {
    return chosen.stream().filter(DataFile.class::isInstance).map(DataFile.class::cast).toList();
  }

  List<DeleteFile> deletes() {
    return chosen.stream()
        .filter(DeleteFile.class::isInstance)
        .map(DeleteFile.class::cast)
        .toList();
  }

  /** Makes the files' names outlast a power cut, as their contents already do. */
  public void syncDirectories() {
    Set<String> synced = new HashSet<>();
    for (ContentFile<?> file : chosen) {
      String directory = Locations.parent(Locations.qualify(file.location(), settings));
      while (Locations.isLocal(directory) && synced.add(directory)) {
        Volume.of(directory, settings).sync(directory);
        directory =
            Locations.isWithin(directory, tableLocation) ? Locations.parent(directory) : directory;
      }
    }
  }

  /**
   * Deletes the files that no snapshot lists, such as those of lost attempts.
   *
   * @param perhapsCommitted whether the chosen files must stay
   */
  public void cleanUp(boolean perhapsCommitted) {
    Set<String> litter = new HashSet<>(locations.given());
    litter.addAll(reported);
    if (perhapsCommitted) {
      chosen.forEach(file -> litter.remove(file.location()));
    }
    try {
      for (String location : litter) {
        String path = Locations.qualify(location, settings);
        Volume.of(path, settings).delete(path);
      }
    } catch (SkepException unreachable) {
      // The statement's outcome stands. What is left is for DELETE ORPHAN-FILES.
    }
  }

  /** Leaves nothing of a table that failed to come into being. */
  void deleteEmptyFolders() {
    try {
      deleteIfEmpty(Volume.of(tableLocation, settings), tableLocation);
    } catch (SkepException unreachable) {
      // They do no harm, and the statement has a failure of its own to report.
    }
  }

  private static boolean deleteIfEmpty(Volume volume, String directory) {
    boolean empty = true;
    for (FileEntry entry : volume.list(directory)) {
      empty &= entry.directory() && deleteIfEmpty(volume, entry.path());
    }
    return empty && volume.delete(directory);
  }
}
