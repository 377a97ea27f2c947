/**
 * Turns what a statement wants of files into the steps of a commit; see {@link
 * dev.skep.tables.files.FilePlan}. Uses commits, storage and the catalog.
 */
package dev.skep.tables.files;
