/** Iceberg's types, values, partition specs and predicates in Skep's terms, and the reverse. */
package dev.skep.tables.iceberg.schema;
