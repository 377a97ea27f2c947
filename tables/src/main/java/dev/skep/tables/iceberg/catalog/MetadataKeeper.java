package dev.skep.tables.iceberg.catalog;

import dev.skep.semantic.catalog.Table;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.jspecify.annotations.Nullable;

/** What knows which of one table's metadata files is the current one. */
interface MetadataKeeper {
  /** Empty if it knows no such table. */
  Optional<TableMetadata> find();

  /**
   * @param edit what each commit changes in the catalog's record, if it goes through that record
   */
  TableOperations operations(UnaryOperator<Table> edit);

  /**
   * Begins a table, which comes into being with its record when the transaction commits.
   *
   * @param replaced the record that it takes the place of
   */
  Transaction create(TableMetadata first, @Nullable Table replaced);

  /** The record to store for a table that exists. */
  Table record(Table shown, TableMetadata metadata);

  /** Forgets a table whose files are about to be deleted. */
  default void drop() {}
}
