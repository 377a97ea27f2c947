/**
 * The statements about a table's files: LOAD, TRUNCATE, MSCK and ANALYZE. Uses the shared clauses.
 */
package dev.skep.semantic.ddl.data;
