package dev.skep.tables.iceberg.read;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.semantic.analyzer.TableVersion;
import dev.skep.semantic.catalog.IcebergRecord.Note;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.schema.IcebergTypes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.MetadataTableUtils;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Finds the snapshot, branch or metadata table that a statement names. A snapshot or a tag has the
 * columns of its time, and a branch has today's.
 */
public record IcebergVersions(IcebergTables tables, Table table) {
  private static final String BRANCH = "branch_";
  private static final String TAG = "tag_";

  public Table find(TableVersion version) {
    if (Stream.of(Note.BRANCH, Note.SNAPSHOT, Note.METADATA_TABLE)
        .anyMatch(note -> note.in(table).isPresent())) {
      throw ErrorCode.UNSUPPORTED.raise("AS OF for a branch, a tag or a metadata table");
    } else if (version instanceof TableVersion.Suffix suffix) {
      return part(suffix.name());
    } else if (isImagined()) {
      return table;
    } else if (version instanceof TableVersion.AsOf asOf) {
      Long id = SnapshotUtil.nullableSnapshotIdAsOfTime(iceberg(), asOf.time().toEpochMilli());
      if (id == null) {
        throw ErrorCode.INVALID_STATEMENT.raise(
            table.name() + " has no snapshot as old as " + asOf.time());
      }
      return snapshot(id);
    }
    String name = ((TableVersion.Named) version).name();
    return iceberg().refs().containsKey(name) || !name.matches("-?[0-9]{1,19}")
        ? reference(name, "branch or tag")
        : snapshot(Long.parseLong(name));
  }

  /** The columns of a metadata table follow the table's specs, which another writer may change. */
  static void checkColumns(Table analyzed, Schema schema) {
    if (!IcebergTypes.columns(schema).equals(analyzed.storage().columns())) {
      throw ErrorCode.CATALOG_FAILED.raise(analyzed.name() + " was altered during the statement");
    }
  }

  private Table part(String suffix) {
    String lower = suffix.toLowerCase(Locale.ROOT);
    if (lower.startsWith(BRANCH)) {
      return reference(suffix.substring(BRANCH.length()), "branch");
    } else if (lower.startsWith(TAG)) {
      return reference(suffix.substring(TAG.length()), "tag");
    }
    MetadataTableType type = MetadataTableType.from(suffix);
    if (type == null) {
      List<String> known =
          Stream.of(MetadataTableType.values())
              .map(each -> each.name().toLowerCase(Locale.ROOT))
              .toList();
      throw ErrorCode.UNKNOWN_TABLE.raise(
          table.name() + "." + suffix, Suggestions.didYouMean(lower, known));
    } else if (type == MetadataTableType.POSITION_DELETES) {
      throw ErrorCode.UNSUPPORTED.raise("the metadata table position_deletes");
    }
    Schema schema = MetadataTableUtils.createMetadataTableInstance(iceberg(), type).schema();
    return Note.METADATA_TABLE.set(withColumns(schema), type);
  }

  private Table reference(String name, String kind) {
    Map<String, SnapshotRef> references = iceberg().refs();
    SnapshotRef found = references.get(name);
    if (found == null && (isImagined() || name.equals(SnapshotRef.MAIN_BRANCH))) {
      return table;
    } else if (found == null || !kind.contains(found.isBranch() ? "branch" : "tag")) {
      Set<String> others = found == null ? references.keySet() : Set.of();
      throw ErrorCode.INVALID_STATEMENT.raise(
          "%s has no %s '%s'%s"
              .formatted(table.name(), kind, name, Suggestions.didYouMean(name, others)));
    }
    return found.isBranch() ? Note.BRANCH.set(table, name) : snapshot(found.snapshotId());
  }

  private Table snapshot(long id) {
    if (iceberg().snapshot(id) == null) {
      throw ErrorCode.INVALID_STATEMENT.raise(table.name() + " has no snapshot " + id);
    }
    Schema schema = SnapshotUtil.schemaFor(iceberg(), id);
    return Note.SNAPSHOT.set(Note.SCHEMA.set(withColumns(schema), schema.schemaId()), id);
  }

  /** The constraints are those of today's columns. */
  private Table withColumns(Schema schema) {
    return table
        .withStorage(table.storage().withColumns(IcebergTypes.columns(schema)))
        .withConstraints(List.of());
  }

  /** A script that is only checked has written no snapshots. */
  private boolean isImagined() {
    return Note.NEW.in(table).isPresent();
  }

  private BaseTable iceberg() {
    return tables.pinned(table);
  }
}
