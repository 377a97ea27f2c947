/**
 * The interface between a table's rows and its files: {@link dev.skep.tables.layout.TableLayout}.
 * Each layout is a package of its own. Uses plans, the catalog and the plan of a commit's files.
 */
package dev.skep.tables.layout;
