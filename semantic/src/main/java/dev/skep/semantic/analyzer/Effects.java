package dev.skep.semantic.analyzer;

import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.catalog.Table;
import java.util.List;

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

  /** Reads a table's or partition's files to count them and their rows. */
  Estimates measure(Table table, Storage storage);

  void createDirectory(String location);

  /** Moves a directory, if it exists, to a place where nothing is. */
  void move(String from, String to);

  /** Deletes a directory with all that it holds. */
  void delete(String location);

  void deleteIfEmpty(String location);

  /** Deletes the data in a directory, but neither the directory nor its hidden files. */
  void truncate(String location);

  /** Adds files to a directory, under their own names as far as those are free. */
  void load(List<FileEntry> files, String location, boolean overwrite, boolean keepSources);
}
