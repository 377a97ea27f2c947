/**
 * ALTER TABLE and ALTER VIEW. {@link dev.skep.semantic.ddl.alter.AlterTable} picks the class for
 * the kind of change. Uses the shared clauses.
 */
package dev.skep.semantic.ddl.alter;
