/**
 * Hive's plain layout, in which a table or partition is the files under a directory: {@link
 * dev.skep.tables.directory.DirectoryLayout}. Uses storage, the file sink and the catalog.
 */
package dev.skep.tables.directory;
