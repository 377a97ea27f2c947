package dev.skep.exec.scan;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files that a statement names by their path, and that belong to no table. */
public record LooseFiles(Settings settings) {
  /** What a path or a pattern names. A hidden file would not be read, so it matches nothing. */
  public List<FileEntry> matches(String path) {
    Volume volume = Volume.of(path, settings);
    return volume.status(path).map(List::of).orElseGet(() -> volume.glob(path)).stream()
        .filter(
            entry ->
                !Locations.isHidden(entry.name())
                    || (entry.directory() && entry.path().equals(path)))
        .toList();
  }

  /** The file itself, or the visible files below a directory. */
  public List<FileEntry> dataFiles(String path) {
    return Volume.of(path, settings).dataFiles(path);
  }

  /** The contents of a small file in UTF-8. */
  public String text(String path, Position position) {
    Volume volume = Volume.of(path, settings);
    if (volume.status(path).filter(entry -> !entry.directory()).isEmpty()) {
      throw ErrorCode.INVALID_PATH.at(position, path, "no such file");
    }
    return new String(volume.readAll(path), StandardCharsets.UTF_8);
  }

  /** Refuses a directory that holds visible files, or a hidden one of the given name. */
  public void checkEmpty(String directory, @Nullable String hidden, Position position) {
    if (!dataFiles(directory).isEmpty()
        || (hidden != null
            && Volume.of(directory, settings).exists(Locations.child(directory, hidden)))) {
      throw ErrorCode.INVALID_PATH.at(position, directory, "it holds files, and must be empty");
    }
  }

  /** The columns that a file declares. */
  public List<Field> schemaOf(FileEntry file, StorageFormat format) {
    try (TaskContext context = TaskContext.standalone(settings)) {
      return Formats.of(format).schemaOf(file, context);
    }
  }

  /** Refuses a file that would make every query of a table in this format fail. */
  public void checkFormat(FileEntry file, StorageFormat format, Position position) {
    FileKind expected = FormatDescriptor.ofInput(format).fileKind();
    if (expected == null || file.length() == 0) {
      return;
    }
    try (InputFile in = Volume.of(file.path(), settings).open(file.path())) {
      FileKind found = FileKind.of(in.stream(0).readNBytes(FileKind.HEAD_BYTES));
      // Compressed or oddly encoded text is for the reader to judge.
      if (found != expected && (expected != FileKind.TEXT || isTableFormat(found))) {
        throw ErrorCode.INVALID_PATH.at(position, file.path(), found.mismatch(expected));
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(file.path(), e);
    }
  }

  private static boolean isTableFormat(FileKind kind) {
    return Stream.of(FormatDescriptor.values()).anyMatch(format -> format.fileKind() == kind);
  }
}
