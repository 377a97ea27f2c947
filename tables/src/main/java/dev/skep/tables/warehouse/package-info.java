/**
 * Makes statements take effect, whole or not at all. {@link dev.skep.tables.warehouse.Warehouse}
 * begins a transaction, which locks tables, runs a command or stages a query's files, and commits.
 * Uses the catalog, analyzed statements, commits and the file sink.
 */
package dev.skep.tables.warehouse;
