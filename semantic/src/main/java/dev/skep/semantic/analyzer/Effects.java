package dev.skep.semantic.analyzer;

import dev.skep.semantic.catalog.CatalogChange;
import java.util.List;

/**
 * What a command can do. Changes to the catalog and to files are only noted here; they happen
 * together, or not at all, after the command returns.
 */
public interface Effects {
  void print(List<String> row);

  void useDatabase(String name);

  void change(CatalogChange change);
}
