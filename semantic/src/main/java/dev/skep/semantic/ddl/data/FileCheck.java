package dev.skep.semantic.ddl.data;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.util.stream.Stream;

/** Keeps LOAD from adding a file that would make every later query of the table fail. */
final class FileCheck {
  private FileCheck() {}

  static void check(Volume volume, FileEntry file, StorageFormat format, Position position) {
    FileKind expected = FormatDescriptor.ofInput(format).fileKind();
    if (expected == null || file.length() == 0) {
      return;
    }
    try (InputFile in = volume.open(file.path())) {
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
