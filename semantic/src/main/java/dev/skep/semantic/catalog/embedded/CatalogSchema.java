package dev.skep.semantic.catalog.embedded;

import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import java.util.List;

/**
 * The versions of the catalog's database. A file is taken beyond the first only when it has to be,
 * so that older releases can go on using a warehouse in which they would misread nothing.
 */
final class CatalogSchema {
  static final int FIRST = 1;

  /** Brings write ids, transactions and compactions. */
  static final int SECOND = 2;

  /** Each entry takes the schema one version further. Released entries never change. */
  static final List<List<String>> MIGRATIONS =
      List.of(
          List.of(
              "CREATE TABLE databases (name TEXT PRIMARY KEY, definition BLOB NOT NULL)",
              """
              CREATE TABLE functions (
                database_name TEXT NOT NULL, name TEXT NOT NULL, definition BLOB NOT NULL,
                PRIMARY KEY (database_name, name))""",
              """
              CREATE TABLE tables (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                database_name TEXT NOT NULL, name TEXT NOT NULL, definition BLOB NOT NULL,
                UNIQUE (database_name, name))""",
              """
              CREATE TABLE layouts (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
                definition BLOB NOT NULL,
                UNIQUE (table_id, definition))""",
              """
              CREATE TABLE partitions (
                table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
                name TEXT NOT NULL, layout_id INTEGER NOT NULL, details BLOB NOT NULL,
                PRIMARY KEY (table_id, name)) WITHOUT ROWID"""),
          List.of(
              // By name, since CREATE TABLE AS SELECT writes a table before it exists.
              """
              CREATE TABLE write_ids (
                database_name TEXT NOT NULL, table_name TEXT NOT NULL, last INTEGER NOT NULL,
                PRIMARY KEY (database_name, table_name)) WITHOUT ROWID""",
              """
              CREATE TABLE transactions (
                id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL,
                started INTEGER NOT NULL, acquired INTEGER NOT NULL,
                user TEXT NOT NULL, host TEXT NOT NULL)""",
              """
              CREATE TABLE transaction_locks (
                transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
                number INTEGER NOT NULL, database_name TEXT NOT NULL, table_name TEXT,
                partition_name TEXT, type TEXT NOT NULL)""",
              """
              CREATE TABLE transaction_writes (
                transaction_id INTEGER NOT NULL REFERENCES transactions ON DELETE CASCADE,
                database_name TEXT NOT NULL, table_name TEXT NOT NULL,
                write_id INTEGER NOT NULL)""",
              """
              CREATE TABLE compactions (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
                partition_name TEXT, kind TEXT NOT NULL, state TEXT NOT NULL,
                transaction_id INTEGER NOT NULL, highest_write_id INTEGER NOT NULL,
                started INTEGER NOT NULL, ended INTEGER, host TEXT NOT NULL, pool TEXT,
                error TEXT)""",
              "CREATE INDEX compactions_of_partition ON compactions (table_id, partition_name)"));

  private CatalogSchema() {}

  /** Whether a release that knows only the first version would take it for a plain table. */
  static boolean needsSecondVersion(Table table) {
    return table.isTransactional() || table.materialization() != null || IcebergRecord.is(table);
  }
}
