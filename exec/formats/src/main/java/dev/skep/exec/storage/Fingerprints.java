package dev.skep.exec.storage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Parts of a {@link Volume#fingerprint}. The journal stores them, so they must not change. */
final class Fingerprints {
  private static final int SAMPLE_BYTES = 8192;

  private Fingerprints() {}

  /** The length, and a checksum of both ends, where the columnar formats describe all the rest. */
  static String ofContents(Volume volume, FileEntry file) throws IOException {
    CRC32 checksum = new CRC32();
    try (InputFile input = volume.openRanges(file)) {
      checksum.update(input.stream(0).readNBytes(SAMPLE_BYTES));
      if (file.length() > SAMPLE_BYTES) {
        checksum.update(input.stream(file.length() - SAMPLE_BYTES).readNBytes(SAMPLE_BYTES));
      }
    }
    return "file " + file.length() + " " + checksum.getValue();
  }

  /** A checksum of the names and lengths, and perhaps times, of the data files in a directory. */
  static String ofListing(Volume volume, FileEntry directory, boolean withTimes) {
    CRC32 checksum = new CRC32();
    for (FileEntry file : volume.dataFiles(directory.path())) {
      String name = file.path().substring(directory.path().length());
      String line = name + " " + file.length() + " " + (withTimes ? file.modifiedMillis() : 0);
      checksum.update(line.getBytes(StandardCharsets.UTF_8));
    }
    return "directory " + checksum.getValue();
  }
}
