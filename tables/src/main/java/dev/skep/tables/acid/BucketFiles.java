package dev.skep.tables.acid;

import dev.skep.exec.storage.FileEntry;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive's names for the files of a bucket. */
final class BucketFiles {
  /** Streaming ingest notes here how much of an open file is complete. */
  static final String SIDE_FILE_SUFFIX = "_flush_length";

  private static final Pattern EVENTS = Pattern.compile("bucket_(\\d{1,9})(_\\d+)?");
  private static final Pattern PLAIN = Pattern.compile("(\\d{1,9})_\\d+(_copy_\\d+)?");
  private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9})_\\d+.*");

  private BucketFiles() {}

  static String eventsName(int bucket) {
    return "bucket_" + AcidFolder.padded(bucket, 5);
  }

  static String plainName(int bucket) {
    return AcidFolder.padded(bucket, 6) + "_0";
  }

  /** The bucket of a file of events. */
  static OptionalInt ofEvents(FileEntry file) {
    return number(EVENTS, file);
  }

  /** The bucket of a plain file, if Hive would take it into a full ACID table. */
  static OptionalInt ofPlain(FileEntry file) {
    return number(PLAIN, file);
  }

  /** The bucket of a plain file whose name may go on in any way. */
  static OptionalInt leadingNumber(FileEntry file) {
    return number(NUMBERED, file);
  }

  private static OptionalInt number(Pattern pattern, FileEntry file) {
    Matcher matcher = pattern.matcher(file.name());
    return matcher.matches()
        ? OptionalInt.of(Integer.parseInt(matcher.group(1)))
        : OptionalInt.empty();
  }
}
