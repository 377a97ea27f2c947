/**
 * Databases, tables and partitions, and the {@link dev.skep.semantic.catalog.Catalog} that keeps
 * them. Uses types, storage formats and errors.
 */
package dev.skep.semantic.catalog;
