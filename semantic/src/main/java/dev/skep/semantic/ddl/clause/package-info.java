/** What several DDL statements share: columns, constraints, properties and settings. */
package dev.skep.semantic.ddl.clause;
