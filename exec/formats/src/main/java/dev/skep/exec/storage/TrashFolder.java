package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import java.util.Optional;

/**
 * Hadoop's trash, in which a deleted file lies under its former path. Hadoop's own class cannot
 * fill it for a commit, whose files have left their paths by the time that they may be deleted.
 */
public final class TrashFolder {
  static final String INTERVAL = "fs.trash.interval";

  private TrashFolder() {}

  /**
   * Where the trash keeps what is deleted from an existing directory. Empty if the trash is off, or
   * holds that directory.
   */
  public static Optional<String> forEntriesOf(String directory, Settings settings) {
    if (!Locations.isLocal(directory)) {
      return HadoopVolume.trashFor(directory, settings);
    }
    String trash = Locations.local(System.getProperty("user.home") + "/.Trash");
    return minutes(settings) > 0 && !Locations.isWithin(directory, trash)
        ? Optional.of(trash + "/Current" + Locations.withoutRoot(directory))
        : Optional.empty();
  }

  /**
   * Moves a file or directory, if it is there, to a place in the trash. As in Hadoop, a name that
   * is taken gets the time added to it.
   */
  public static void put(String path, String place, Settings settings) {
    if (!Volume.of(path, settings).exists(path)) {
      return;
    }
    boolean asSpelt = Locations.isLocal(path) || Locations.root(path).equals(Locations.root(place));
    String source = asSpelt ? path : HadoopVolume.resolve(path, settings);
    Volume volume = Volume.of(source, settings);
    Volume trash = Volume.of(place, settings);
    String directory = directoryAt(Locations.parent(place), trash);
    String target = free(Locations.child(directory, Locations.name(place)), trash);
    trash.createPrivateDirectories(directory);
    if (volume.renameScope(Locations.parent(source)).equals(trash.renameScope(directory))) {
      trash.rename(source, target);
      return;
    }
    String draft = Locations.child(directory, "." + Locations.name(target) + ".draft");
    trash.delete(draft);
    Optional<FileEntry> entry = volume.status(source);
    if (entry.isPresent()) {
      volume.copyTree(entry.get(), trash, draft, () -> false);
      trash.rename(draft, target);
      trash.sync(directory);
    }
    volume.delete(source);
  }

  /** The path, unless a file that was deleted earlier has the name of one of its directories. */
  private static String directoryAt(String path, Volume trash) {
    String parent = Locations.parent(path);
    if (parent.equals(path) || isDirectory(path, trash)) {
      return path;
    }
    return free(Locations.child(directoryAt(parent, trash), Locations.name(path)), trash);
  }

  private static boolean isDirectory(String path, Volume trash) {
    try {
      return trash.status(path).filter(FileEntry::directory).isPresent();
    } catch (SkepException e) {
      // A path that leads through a file is an error to HDFS. Any other will recur.
      return false;
    }
  }

  private static String free(String path, Volume trash) {
    String free = path;
    for (long time = System.currentTimeMillis(); trash.exists(free); time++) {
      free = path + time;
    }
    return free;
  }

  private static double minutes(Settings settings) {
    String text = HadoopSettings.get(settings, INTERVAL, "0");
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_SETTING.raise(text, INTERVAL, "expected minutes").causedBy(e);
    }
  }
}
