/** CREATE, ALTER, DROP and USE of databases. Uses the shared clauses. */
package dev.skep.semantic.ddl.database;
