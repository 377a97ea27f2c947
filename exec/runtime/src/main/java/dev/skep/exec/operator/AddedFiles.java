package dev.skep.exec.operator;

import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;

/**
 * Lays out the files of ADD FILE and ADD ARCHIVE as YARN does in a container: side by side,
 * executable, and each archive unpacked into a folder of its name.
 */
final class AddedFiles {
  private AddedFiles() {}

  /** The statement's folder of added files, or the current one if nothing was added. */
  static synchronized Path workingDirectory(TaskEnvironment environment) throws IOException {
    Settings settings = environment.settings();
    List<String> files = settings.get(CoreSettings.ADDED_FILES);
    List<String> archives = settings.get(CoreSettings.ADDED_ARCHIVES);
    if (files.isEmpty() && archives.isEmpty()) {
      return Path.of("").toAbsolutePath();
    }
    Path directory = environment.spillDirectory().get().toAbsolutePath().resolve("added-files");
    if (!Files.exists(directory)) {
      Path draft = Files.createTempDirectory(directory.getParent(), "adding");
      for (String file : files) {
        copy(file, draft.resolve(Locations.name(file)), settings);
      }
      for (String archive : archives) {
        String name = Locations.name(archive);
        Path packed = draft.resolve(".packed-" + name);
        copy(archive, packed, settings);
        unpack(packed, draft.resolve(name));
      }
      Files.move(draft, directory);
    }
    return directory;
  }

  private static void copy(String source, Path target, Settings settings) throws IOException {
    Volume volume = Volume.of(source, settings);
    if (volume.status(source).map(FileEntry::directory).orElse(false)) {
      Files.createDirectories(target);
      for (FileEntry child : volume.list(source)) {
        copy(child.path(), target.resolve(child.name()), settings);
      }
    } else {
      String local = Locations.local(target.toString());
      volume.copy(source, Volume.of(local, settings), local);
      Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwx------"));
    }
  }

  private static void unpack(Path archive, Path target) throws IOException {
    if (archive.toString().matches("(?i).*\\.(zip|jar)")) {
      FileUtil.unZip(archive.toFile(), target.toFile());
    } else {
      FileUtil.unTar(archive.toFile(), target.toFile());
    }
  }
}
