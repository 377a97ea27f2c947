package dev.skep.tables.commit;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * A local file that exists for as long as a statement has not taken effect. Deleting it is a step
 * of the statement's commit, after the point of no return. So once the journal is recovered, the
 * file's absence proves the commit, whatever has become of the tables since.
 */
public record PendingMark(String path) {
  public static final String SUFFIX = ".skep-pending";

  static boolean isClearedBy(FileChange change) {
    return change.action() == FileChange.Action.DELETE && change.path().endsWith(SUFFIX);
  }

  public boolean exists() {
    return volume().exists(path);
  }

  /** Creates the mark, or replaces its lines. */
  public void write(List<String> lines) {
    if (lines.isEmpty() && volume().createExclusively(path, new byte[0])) {
      volume().sync(Locations.parent(path));
    } else {
      volume().writeDurably(path, String.join("\n", lines).getBytes(StandardCharsets.UTF_8));
    }
  }

  public List<String> lines() {
    return new String(volume().readAll(path), StandardCharsets.UTF_8).lines().toList();
  }

  public void clear() {
    if (volume().delete(path)) {
      volume().sync(Locations.parent(path));
    }
  }

  private Volume volume() {
    return Volume.of(path, Settings.EMPTY);
  }
}
