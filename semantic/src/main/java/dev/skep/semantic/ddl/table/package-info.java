/** Creating and dropping tables and views. Uses the shared clauses and the query analyzer. */
package dev.skep.semantic.ddl.table;
