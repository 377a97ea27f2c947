package dev.skep.tables.acid;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A folder of a transactional table's directory, as its name describes it.
 *
 * @param min the first write id that it may hold; 0 for a base
 * @param statement tells one write's folders apart; {@link #NO_STATEMENT} if compaction made it
 * @param visibility the transaction of the compaction that made it, or 0
 */
record AcidFolder(String path, Kind kind, long min, long max, int statement, long visibility) {
  static final int NO_STATEMENT = -1;

  /** The file by which a base without a visibility id says that compaction made it. */
  static final String METADATA_FILE = "_metadata_acid";

  static final String COMPACTED = "{\"thisFileVersion\":\"0\",\"dataFormat\":\"compacted\"}";

  /** A folder comes before those that it covers. */
  static final Comparator<AcidFolder> ORDER =
      Comparator.comparingLong(AcidFolder::min)
          .thenComparing(AcidFolder::max, Comparator.reverseOrder())
          .thenComparingInt(AcidFolder::statement)
          .thenComparing(AcidFolder::visibility, Comparator.reverseOrder());

  private static final Pattern BASE =
      Pattern.compile("base_(-9223372036854775808|\\d{1,18})(?:_v(\\d{1,18}))?");
  private static final Pattern DELTA =
      Pattern.compile("(delete_)?delta_(\\d{1,18})_(\\d{1,18})(?:_(\\d{1,9}))?(?:_v(\\d{1,18}))?");

  enum Kind {
    /** All rows up to a write id. */
    BASE,
    DELTA,
    DELETE_DELTA
  }

  static Optional<AcidFolder> parse(FileEntry entry) {
    Matcher base = BASE.matcher(entry.name());
    Matcher delta = DELTA.matcher(entry.name());
    if (entry.directory() && base.matches()) {
      return Optional.of(
          new AcidFolder(
              entry.path(), Kind.BASE, 0, number(base, 1, 0), NO_STATEMENT, number(base, 2, 0)));
    } else if (entry.directory() && delta.matches()) {
      return Optional.of(
          new AcidFolder(
              entry.path(),
              delta.group(1) == null ? Kind.DELTA : Kind.DELETE_DELTA,
              number(delta, 2, 0),
              number(delta, 3, 0),
              (int) number(delta, 4, NO_STATEMENT),
              number(delta, 5, 0)));
    }
    return Optional.empty();
  }

  /** The folder of one statement's write. */
  static AcidFolder written(String directory, Kind kind, long writeId, int statement) {
    return in(directory, kind, writeId, writeId, statement, 0);
  }

  static AcidFolder in(
      String directory, Kind kind, long min, long max, int statement, long visibility) {
    String name =
        kind == Kind.BASE
            ? "base_" + padded(max, 7)
            : (kind == Kind.DELTA ? "delta_" : "delete_delta_")
                + padded(min, 7)
                + "_"
                + padded(max, 7)
                + (statement == NO_STATEMENT ? "" : "_" + padded(statement, 4));
    String path =
        Locations.child(directory, name + (visibility > 0 ? "_v" + padded(visibility, 7) : ""));
    return kind == Kind.BASE
        ? new AcidFolder(path, kind, 0, max, NO_STATEMENT, visibility)
        : new AcidFolder(path, kind, min, max, statement, visibility);
  }

  /** Whether this delta holds all that another of its kind does. */
  boolean covers(AcidFolder other) {
    return min <= other.min
        && other.max <= max
        && (statement == NO_STATEMENT || statement == other.statement);
  }

  boolean isCompactedBase(Volume volume) {
    String metadata = Locations.child(path, METADATA_FILE);
    return visibility > 0
        || (volume.exists(metadata)
            && new String(volume.readAll(metadata), StandardCharsets.UTF_8).contains("compacted"));
  }

  /** A folder that is there already was made under another table's write ids. */
  void checkIsNew(Settings settings) {
    if (Volume.of(path, settings).exists(path)) {
      throw ErrorCode.INVALID_PATH.raise(path, "it exists already, though its write id is new");
    }
  }

  static String padded(long number, int digits) {
    String text = Long.toString(number);
    return "0".repeat(Math.max(0, digits - text.length())) + text;
  }

  private static long number(Matcher matcher, int group, long absent) {
    return matcher.group(group) == null ? absent : Long.parseLong(matcher.group(group));
  }
}
