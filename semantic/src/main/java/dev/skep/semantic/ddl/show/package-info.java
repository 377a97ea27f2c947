/** SHOW and DESCRIBE, in the layouts of Hive's CLI. Uses the shared clauses. */
package dev.skep.semantic.ddl.show;
