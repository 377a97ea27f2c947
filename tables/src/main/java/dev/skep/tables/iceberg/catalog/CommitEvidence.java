package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.tables.layout.CommitAttempts.Verdict;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * How a commit can be recognized in a table that others may have written since. It adds nothing to
 * the table, and holds for any catalog.
 *
 * <pre>
 * snapshot UUID ID PARENT             a new snapshot
 * definition UUID BEFORE AFTER HEADS  digests of all but the rows
 * create UUID FOLDER                  FOLDER was vacant, if it is given
 * drop UUID METADATA                  the files of METADATA were to be deleted, if it is given
 * </pre>
 */
record CommitEvidence(String kind, String uuid, String detail) {
  static final String CREATE = "create";
  static final String DROP = "drop";
  private static final String SNAPSHOT = "snapshot";
  private static final String DEFINITION = "definition";

  static CommitEvidence parse(String line) {
    String[] words = line.split(" ", 3);
    return new CommitEvidence(words[0], words[1], words[2]);
  }

  static String of(String kind, @Nullable String uuid, String detail) {
    return kind + " " + uuid + " " + detail;
  }

  /** A server may have made the table before the catalog has its record, and owns its files. */
  static String ofCreation(Transaction creation, MetadataKeeper keeper, Settings settings) {
    TableMetadata first = ((HasTableOperations) creation.table()).operations().current();
    String folder = Locations.qualify(first.location(), settings);
    boolean vacant =
        !(keeper instanceof RestKeeper) && Volume.of(folder, settings).dataFiles(folder).isEmpty();
    return of(CREATE, first.uuid(), vacant ? folder : "");
  }

  static String ofChange(TableMetadata base, TableMetadata next) {
    for (Snapshot snapshot : next.snapshots()) {
      if (base.snapshot(snapshot.snapshotId()) == null) {
        long parent = Objects.requireNonNullElse(snapshot.parentId(), -1L);
        return of(SNAPSHOT, base.uuid(), snapshot.snapshotId() + " " + parent);
      }
    }
    // The heads of branches move with every write, so they count only if this change moves them.
    boolean heads = !base.refs().equals(next.refs());
    return of(
        DEFINITION, base.uuid(), digest(base, heads) + " " + digest(next, heads) + " " + heads);
  }

  /**
   * @param now null if the catalog has no Iceberg table of that name
   */
  Verdict judge(@Nullable TableMetadata now) {
    boolean same = now != null && String.valueOf(now.uuid()).equals(uuid);
    if (kind.equals(DROP)) {
      // Not every record knows its table's UUID.
      return same || (now != null && uuid.equals("null"))
          ? Verdict.NOT_COMMITTED
          : Verdict.COMMITTED;
    } else if (kind.equals(CREATE)) {
      return same ? Verdict.COMMITTED : Verdict.NOT_COMMITTED;
    } else if (now == null || !same) {
      return Verdict.UNKNOWN;
    }
    String[] words = detail.split(" ", -1);
    if (kind.equals(SNAPSHOT)) {
      return judgeSnapshot(now.snapshots(), Long.parseLong(words[0]), Long.parseLong(words[1]));
    }
    // What changes neither, such as an expiry, may as well be done again.
    String found = digest(now, Boolean.parseBoolean(words[2]));
    if (found.equals(words[0])) {
      return Verdict.NOT_COMMITTED;
    }
    return found.equals(words[1]) ? Verdict.COMMITTED : Verdict.UNKNOWN;
  }

  /** Snapshots expire from the oldest on, so one whose parent is left would be left too. */
  private static Verdict judgeSnapshot(List<Snapshot> all, long id, long parent) {
    if (all.stream()
        .anyMatch(each -> each.snapshotId() == id || Objects.equals(each.parentId(), id))) {
      return Verdict.COMMITTED;
    }
    boolean unbroken =
        parent < 0
            ? all.isEmpty() || all.stream().anyMatch(each -> each.parentId() == null)
            : all.stream()
                .anyMatch(
                    each -> each.snapshotId() == parent || Objects.equals(each.parentId(), parent));
    return unbroken ? Verdict.NOT_COMMITTED : Verdict.UNKNOWN;
  }

  private static String digest(TableMetadata metadata, boolean heads) {
    String text =
        List.of(
                metadata.formatVersion(),
                metadata.location(),
                metadata.schema(),
                metadata.spec(),
                metadata.sortOrder(),
                new TreeMap<>(metadata.properties()),
                heads ? new TreeMap<>(metadata.refs()) : "")
            .toString();
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }
}
