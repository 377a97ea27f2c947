/**
 * A statement's part in the catalog's transactions: its locks in Hive's terms, its snapshots and
 * write ids, compaction and cleaning. The entry point is {@link
 * dev.skep.tables.transaction.StatementTransaction}. Uses the catalog's store and layouts.
 */
package dev.skep.tables.transaction;
