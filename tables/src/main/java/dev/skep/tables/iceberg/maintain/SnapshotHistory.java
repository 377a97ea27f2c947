package dev.skep.tables.iceberg.maintain;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.TableHistory;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.layout.PendingChanges;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.ManageSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.util.SnapshotUtil;

/** The snapshots of one Iceberg table. Each command is one commit of Iceberg's library. */
public record SnapshotHistory(Table table, IcebergTables tables, PendingChanges changes)
    implements TableHistory {

  @Override
  public void put(Reference reference, Point point, Retention retention, Existing existing) {
    commit(
        iceberg -> {
          boolean exists = exists(iceberg, reference);
          if (exists && existing == Existing.REFUSE) {
            throw ErrorCode.ALREADY_EXISTS.raise("The " + reference + " of " + table.name());
          } else if (!exists && existing == Existing.REQUIRE) {
            throw missing(iceberg, reference.toString(), reference.name());
          } else if (!exists || existing != Existing.KEEP) {
            ManageSnapshots update = point(iceberg, reference, point, exists);
            retain(update, reference.name(), retention);
            update.commit();
          }
        });
  }

  private ManageSnapshots point(
      BaseTable iceberg, Reference reference, Point point, boolean exists) {
    ManageSnapshots update = iceberg.manageSnapshots();
    String name = reference.name();
    if (reference.branch() && !exists && point instanceof Point.Current) {
      return update.createBranch(name); // Of an empty table too.
    }
    long snapshot = find(iceberg, point);
    if (reference.branch()) {
      return exists ? update.replaceBranch(name, snapshot) : update.createBranch(name, snapshot);
    }
    return exists ? update.replaceTag(name, snapshot) : update.createTag(name, snapshot);
  }

  private static void retain(ManageSnapshots update, String name, Retention retention) {
    if (retention.age() != null) {
      update.setMaxRefAgeMs(name, retention.age().toMillis());
    }
    if (retention.snapshots() != null) {
      update.setMinSnapshotsToKeep(name, retention.snapshots());
    }
    if (retention.snapshotAge() != null) {
      update.setMaxSnapshotAgeMs(name, retention.snapshotAge().toMillis());
    }
  }

  @Override
  public void drop(Reference reference, boolean ifExists) {
    commit(
        iceberg -> {
          String name = reference.name();
          if (exists(iceberg, reference)) {
            ManageSnapshots update = iceberg.manageSnapshots();
            (reference.branch() ? update.removeBranch(name) : update.removeTag(name)).commit();
          } else if (!ifExists) {
            throw missing(iceberg, reference.toString(), name);
          }
        });
  }

  @Override
  public void renameBranch(String from, String to) {
    commit(iceberg -> iceberg.manageSnapshots().renameBranch(from, to).commit());
  }

  @Override
  public void rollBack(Point point) {
    commit(
        iceberg -> {
          ManageSnapshots update = iceberg.manageSnapshots();
          if (point instanceof Point.Time time) {
            update.rollbackToTime(time.instant().toEpochMilli()).commit();
          } else {
            update.rollbackTo(find(iceberg, point)).commit();
          }
        });
  }

  @Override
  public void setCurrent(Point point) {
    commit(iceberg -> iceberg.manageSnapshots().setCurrentSnapshot(find(iceberg, point)).commit());
  }

  @Override
  public void fastForward(String branch, String to) {
    commit(iceberg -> iceberg.manageSnapshots().fastForwardBranch(branch, to).commit());
  }

  @Override
  public void cherryPick(long snapshot) {
    commit(iceberg -> iceberg.manageSnapshots().cherrypick(snapshot).commit());
  }

  @Override
  public void expire(Expiry expiry) {
    commit(
        iceberg -> {
          tables.sharedFolders().checkHasNoFork(table);
          ExpireSnapshots update = iceberg.expireSnapshots();
          if (expiry instanceof Expiry.Before before) {
            update.expireOlderThan(before.instant().toEpochMilli());
          } else if (expiry instanceof Expiry.AllButLast last) {
            update.expireOlderThan(Long.MAX_VALUE).retainLast(last.count());
          } else if (!(expiry instanceof Expiry.Due)) {
            // Without a limit of its own, the library would also expire all that is due.
            update.expireOlderThan(0);
            chosen(iceberg, expiry).forEach(update::expireSnapshotId);
          }
          // Given ids, the library deletes all that has become unreachable. Otherwise it keeps the
          // files that a snapshot has removed until that one expires too.
          update.apply().forEach(snapshot -> update.expireSnapshotId(snapshot.snapshotId()));
          update.commit();
        });
  }

  private List<Long> chosen(BaseTable iceberg, Expiry expiry) {
    if (expiry instanceof Expiry.Ids ids) {
      return ids.snapshots().stream().map(id -> find(iceberg, new Point.Id(id))).toList();
    }
    Expiry.Between range = (Expiry.Between) expiry;
    List<Long> heads = iceberg.refs().values().stream().map(SnapshotRef::snapshotId).toList();
    return iceberg.operations().current().snapshots().stream()
        .filter(each -> each.timestampMillis() >= range.from().toEpochMilli())
        .filter(each -> each.timestampMillis() <= range.to().toEpochMilli())
        .map(Snapshot::snapshotId)
        .filter(id -> !heads.contains(id))
        .toList();
  }

  @Override
  public void deleteOrphans(Instant olderThan) {
    String location = Locations.qualify(table.storage().location(), tables.settings());
    changes.inFiles(files -> files.checkReplaceable(location));
    commit(
        iceberg -> {
          tables.sharedFolders().checkIsAlone(table);
          new OrphanFiles(iceberg, location, tables.settings()).delete(olderThan);
        });
  }

  private void commit(Consumer<BaseTable> work) {
    changes.onItsOwn(() -> IcebergErrors.running(table, () -> work.accept(tables.load(table))));
  }

  /** A branch and a tag cannot share a name. */
  private boolean exists(BaseTable iceberg, Reference reference) {
    SnapshotRef found = iceberg.refs().get(reference.name());
    if (found != null && found.isBranch() != reference.branch()) {
      throw ErrorCode.INVALID_STATEMENT.raise(
          "%s is a %s of %s"
              .formatted(reference.name(), found.isBranch() ? "branch" : "tag", table.name()));
    }
    return found != null;
  }

  private long find(BaseTable iceberg, Point point) {
    if (point instanceof Point.Time time) {
      return SnapshotUtil.snapshotIdAsOfTime(iceberg, time.instant().toEpochMilli());
    }
    Snapshot snapshot;
    if (point instanceof Point.Id id) {
      snapshot = iceberg.snapshot(id.snapshot());
      if (snapshot == null) {
        throw missing(iceberg, "snapshot " + id.snapshot(), "");
      }
    } else if (point instanceof Point.Named named) {
      snapshot = iceberg.snapshot(named.reference());
      if (snapshot == null) {
        throw missing(iceberg, "branch or tag " + named.reference(), named.reference());
      }
    } else {
      snapshot = iceberg.currentSnapshot();
      if (snapshot == null) {
        throw missing(iceberg, "snapshot yet", "");
      }
    }
    return snapshot.snapshotId();
  }

  private SkepException missing(BaseTable iceberg, String what, String name) {
    String hint = name.isEmpty() ? "" : Suggestions.didYouMean(name, iceberg.refs().keySet());
    return ErrorCode.INVALID_STATEMENT.raise(table.name() + " has no " + what + hint);
  }
}
