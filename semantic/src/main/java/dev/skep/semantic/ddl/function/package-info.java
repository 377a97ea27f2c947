/** Creating and dropping functions and macros. Uses the shared clauses. */
package dev.skep.semantic.ddl.function;
