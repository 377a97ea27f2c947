package dev.skep.tables.iceberg.catalog;

import dev.skep.exec.error.SkepException;
import dev.skep.semantic.catalog.Table;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * A table of a REST catalog, which checks and applies each commit itself.
 *
 * @param ownLocation whether a new table lies where its statement says, or where the server likes
 * @param created stores the record of a new table
 */
record RestKeeper(
    Catalog server, TableIdentifier name, boolean ownLocation, Consumer<TableMetadata> created)
    implements MetadataKeeper {
  @Override
  public Optional<TableMetadata> find() {
    try {
      return Optional.of(operations(UnaryOperator.identity()).current());
    } catch (NoSuchTableException e) {
      return Optional.empty();
    }
  }

  @Override
  public TableOperations operations(UnaryOperator<Table> edit) {
    return ((BaseTable) server.loadTable(name)).operations();
  }

  @Override
  public Transaction create(TableMetadata first, @Nullable Table replaced) {
    Map<String, String> properties = new TreeMap<>(first.properties());
    properties.put(TableProperties.FORMAT_VERSION, Integer.toString(first.formatVersion()));
    BaseTransaction staged =
        (BaseTransaction)
            server
                .buildTable(name, first.schema())
                .withPartitionSpec(first.spec())
                .withLocation(ownLocation ? first.location() : null)
                .withProperties(properties)
                .createTransaction();
    return Transactions.createTableTransaction(
        name.toString(), new Creation(staged.underlyingOps(), created), staged.currentMetadata());
  }

  @Override
  public Table record(Table shown, TableMetadata metadata) {
    return RecordContents.referringTo(shown, metadata);
  }

  @Override
  public void drop() {
    server.dropTable(name, false);
  }

  /** Stores the record once the server has made the table. */
  private record Creation(TableOperations server, Consumer<TableMetadata> created)
      implements TableOperations {
    @Override
    public void commit(TableMetadata base, TableMetadata metadata) {
      server.commit(base, metadata);
      try {
        created.accept(metadata);
      } catch (SkepException e) {
        throw new CommitStateUnknownException(e);
      }
    }

    @Override
    public TableMetadata current() {
      return server.current();
    }

    @Override
    public TableMetadata refresh() {
      return server.refresh();
    }

    @Override
    public FileIO io() {
      return server.io();
    }

    @Override
    public String metadataFileLocation(String fileName) {
      return server.metadataFileLocation(fileName);
    }

    @Override
    public LocationProvider locationProvider() {
      return server.locationProvider();
    }

    @Override
    public TableOperations temp(TableMetadata uncommitted) {
      return server.temp(uncommitted);
    }
  }
}
