package dev.skep.semantic.analyzer;

import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.transaction.CompactionRequest;
import dev.skep.semantic.transaction.TransactionStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a command can do. Changes to the catalog and to files are only noted here; they happen
 * together, or not at all, after the command returns.
 */
public interface Effects {
  void print(List<String> row);

  void useDatabase(String name);

  /** Makes a class a function of this session, under the function's bare name. */
  void createTemporaryFunction(StoredFunction function);

  void dropTemporaryFunction(String name);

  void change(CatalogChange change);

  /**
   * Replaces a table's definition, like a {@link CatalogChange.PutTable}.
   *
   * @param renamed new names of columns, by their old ones
   */
  void redefine(Table changed, Map<String, String> renamed);

  TableData data(Table table);

  /** Copies files into a directory that is no table's, under their own names if those are free. */
  void copyFiles(List<FileEntry> files, String directory);

  /** Writes a small file that does not exist yet. */
  void writeFile(String path, String text);

  /**
   * Merges a transactional table's folders, or asks the catalog's compactor to.
   *
   * @param partitions none if the table is not partitioned
   */
  void compact(Table table, List<Partition> partitions, CompactionRequest request);

  /** What is done here takes effect at once. Empty while a script is only checked. */
  Optional<TransactionStore> transactions();

  /** Records a database and makes its directory. */
  void createDatabase(Database database);

  /** Removes a database, and its directory if nothing is left in it. */
  void dropDatabase(Database database);
}
