package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseMetastoreTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/** The session's own catalog, whose record has the property metadata_location. */
record RecordKeeper(Table table, Catalog catalog, MetadataFiles files, VolumeIo io)
    implements MetadataKeeper {
  @Override
  public Optional<TableMetadata> find() {
    return Optional.ofNullable(pointer(table)).map(location -> files.read(location, io));
  }

  @Override
  public TableOperations operations(UnaryOperator<Table> edit) {
    return new Operations(edit, null, true);
  }

  @Override
  public Transaction create(TableMetadata first, @Nullable Table replaced) {
    return Transactions.createTableTransaction(
        table.name().toString(), new Operations(unused -> table, replaced, false), first);
  }

  @Override
  public Table record(Table shown, TableMetadata metadata) {
    return RecordContents.pointingAt(metadata.metadataFileLocation(), shown, metadata);
  }

  private static @Nullable String pointer(@Nullable Table record) {
    return record == null ? null : record.properties().get(IcebergRecord.METADATA_LOCATION);
  }

  private final class Operations extends BaseMetastoreTableOperations {
    private final UnaryOperator<Table> edit;

    /** The record that led to the current metadata. */
    private @Nullable Table seen;

    private boolean exists;

    Operations(UnaryOperator<Table> edit, @Nullable Table replaced, boolean exists) {
      this.edit = edit;
      this.seen = replaced;
      this.exists = exists;
    }

    @Override
    protected String tableName() {
      return table.name().toString();
    }

    @Override
    public FileIO io() {
      return io;
    }

    @Override
    protected void doRefresh() {
      if (!exists) {
        disableRefresh();
        return;
      }
      Table found = catalog.findTable(table.name()).orElse(null);
      String location = pointer(found);
      if (location == null) {
        throw new NoSuchTableException("the catalog no longer has it");
      }
      refreshFromMetadataLocation(location, null, 0, path -> files.read(path, io));
      seen = found;
    }

    @Override
    protected void doCommit(@Nullable TableMetadata base, TableMetadata metadata) {
      Table edited = edit.apply(Objects.requireNonNullElse(seen, table));
      Map<String, String> properties = new TreeMap<>(edited.properties());
      if (base != null) {
        base.properties().keySet().stream()
            .filter(key -> !metadata.properties().containsKey(key))
            .forEach(properties::remove);
      }
      String location = writeNewMetadata(metadata, currentVersion() + 1);
      Table next = RecordContents.pointingAt(location, edited.withProperties(properties), metadata);
      exists = true;
      if (!swap(next, location, metadata)) {
        io.deleteFile(location);
        throw base == null
            ? new AlreadyExistsException("%s", tableName())
            : new CommitFailedException("another writer has committed first");
      }
    }

    /** A request that was sent twice may lose against itself, so the history has the last word. */
    private boolean swap(Table next, String location, TableMetadata metadata) {
      try {
        return catalog.swapTable(seen, next) || isInHistory(location);
      } catch (SkepException failure) {
        if (failure.code() != ErrorCode.CATALOG_FAILED) {
          throw failure;
        }
        CommitStatus status =
            checkCommitStatus(
                tableName(), location, metadata.properties(), () -> isInHistory(location));
        if (status != CommitStatus.SUCCESS) {
          throw new CommitStateUnknownException(failure);
        }
        return true;
      }
    }

    private boolean isInHistory(String location) {
      String current = pointer(catalog.findTable(table.name()).orElse(null));
      try {
        return current != null
            && (current.equals(location)
                || files.read(current, io).previousFiles().stream()
                    .anyMatch(entry -> entry.file().equals(location)));
      } catch (RuntimeException unreadable) {
        throw ErrorCode.CATALOG_FAILED.raise("cannot read " + current).causedBy(unreadable);
      }
    }
  }
}
