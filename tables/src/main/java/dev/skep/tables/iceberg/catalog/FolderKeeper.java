package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.ObjectStore;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.BaseMetastoreTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/**
 * A table that is known by its folder alone, as in Iceberg's HadoopTables and HadoopCatalog. The
 * current metadata is metadata/vN.metadata.json with the highest N, and whoever first makes the
 * next such file has committed.
 *
 * @param created stores the record of a new table
 */
record FolderKeeper(
    String location, MetadataFiles files, VolumeIo io, Consumer<TableMetadata> created)
    implements MetadataKeeper {
  private static final Pattern VERSION =
      Pattern.compile("v([0-9]{1,9})(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");

  @Override
  public Optional<TableMetadata> find() {
    return latest().map(path -> files.read(path, io));
  }

  @Override
  public TableOperations operations(UnaryOperator<Table> edit) {
    return new Operations();
  }

  @Override
  public Transaction create(TableMetadata first, @Nullable Table replaced) {
    return Transactions.createTableTransaction(
        location, new Operations(), first.updateLocation(location));
  }

  @Override
  public Table record(Table shown, TableMetadata metadata) {
    Table record = RecordContents.referringTo(shown, metadata);
    return record.withStorage(record.storage().withLocation(location));
  }

  @Override
  public void drop() {
    io.deleteFile(path("version-hint.text"));
  }

  /** The hint may lag behind, and after a crash it may name a file that has since expired. */
  private Optional<String> latest() {
    return io.volume(location).list(Locations.child(location, "metadata")).stream()
        .map(FileEntry::path)
        .filter(path -> version(path) >= 0)
        .max(Comparator.comparingInt(FolderKeeper::version));
  }

  private static int version(String path) {
    Matcher name = VERSION.matcher(Locations.name(path));
    return name.matches() ? Integer.parseInt(name.group(1)) : -1;
  }

  private String path(String name) {
    return Locations.child(location, "metadata/" + name);
  }

  /** Gives a complete file its name in one step, unless that is taken. */
  private boolean publish(String draft, String target) {
    Volume volume = io.volume(target);
    if (Locations.isLocal(target)) {
      try {
        Files.createLink(Locations.toLocalPath(target), Locations.toLocalPath(draft));
      } catch (FileAlreadyExistsException taken) {
        return false;
      } catch (IOException e) {
        throw FileErrors.unwritable(target, e);
      }
      volume.sync(Locations.parent(target));
      return true;
    }
    byte[] contents = volume.readAll(draft);
    try {
      if (volume instanceof ObjectStore) {
        if (volume.createExclusively(target, contents)) {
          return true;
        }
      } else {
        volume.rename(draft, target);
        return true;
      }
    } catch (SkepException e) {
      if (!volume.exists(target)) {
        throw e;
      }
    }
    // A request that was sent twice may have lost against itself.
    return Arrays.equals(contents, volume.readAll(target));
  }

  private final class Operations extends BaseMetastoreTableOperations {
    @Override
    protected String tableName() {
      return location;
    }

    @Override
    public FileIO io() {
      return io;
    }

    @Override
    protected void doRefresh() {
      String latest = latest().orElse(null);
      if (latest == null && currentMetadataLocation() != null) {
        throw new NoSuchTableException("%s no longer holds a table", location);
      }
      refreshFromMetadataLocation(latest, null, 0, path -> files.read(path, io));
    }

    @Override
    protected void doCommit(@Nullable TableMetadata base, TableMetadata metadata) {
      if (metadata.properties().containsKey(TableProperties.WRITE_METADATA_LOCATION)) {
        throw new IllegalArgumentException("a table by location cannot move its metadata");
      }
      String extension =
          TableMetadataParser.getFileExtension(
              metadata.property(
                  TableProperties.METADATA_COMPRESSION,
                  TableProperties.METADATA_COMPRESSION_DEFAULT));
      int next = base == null ? 1 : version(base.metadataFileLocation()) + 1;
      String draft = path(UUID.randomUUID() + extension);
      TableMetadataParser.write(metadata, io.newOutputFile(draft));
      // The next file may have another codec's name, or have expired already.
      boolean committed = latest().map(FolderKeeper::version).orElse(0) < next;
      try {
        committed = committed && publish(draft, path("v" + next + extension));
      } catch (SkepException e) {
        throw e.code() == ErrorCode.UNSUPPORTED ? e : new CommitStateUnknownException(e);
      }
      tidy(draft, committed, next);
      if (!committed) {
        throw base == null
            ? new AlreadyExistsException("%s", location)
            : new CommitFailedException("another writer has committed first");
      } else if (base == null) {
        try {
          created.accept(metadata);
        } catch (SkepException e) {
          throw new CommitStateUnknownException(e);
        }
      }
    }

    private void tidy(String draft, boolean committed, int version) {
      try {
        io.deleteFile(draft);
        if (committed) {
          io.volume(location)
              .writeDurably(
                  path("version-hint.text"),
                  Integer.toString(version).getBytes(StandardCharsets.UTF_8));
        }
      } catch (SkepException harmless) {
        // Readers look past the hint, and nobody reads a draft.
      }
    }
  }
}
