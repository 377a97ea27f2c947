/**
 * The catalogs that need no server: {@link dev.skep.semantic.catalog.embedded.SqliteCatalog}, and
 * the overlays for temporary tables and for checking a script. Uses the catalog's records.
 */
package dev.skep.semantic.catalog.embedded;
