package dev.skep.tables.files;

import dev.skep.semantic.catalog.Table;

/** What becomes of files that are dropped or replaced. */
public enum Disposal {
  /** They go to Hadoop's trash if that is on, and are deleted if not. */
  TRASH,
  PURGE;

  /** What the table's properties ask for. Hive 4 renamed auto.purge, and heeds both names. */
  public static Disposal of(Table table) {
    return Boolean.parseBoolean(table.properties().get("skip.trash"))
            || Boolean.parseBoolean(table.properties().get("auto.purge"))
        ? PURGE
        : TRASH;
  }
}
