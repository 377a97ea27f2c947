package dev.skep.semantic.catalog.embedded;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;

/** Completes the record of a table whose definition lies outside the catalog. */
public interface TableDescriber extends AutoCloseable {
  TableDescriber AS_RECORDED = (record, catalog) -> record;

  Table describe(Table record, Catalog catalog);

  default void configure(Settings settings) {}

  @Override
  default void close() {}
}
