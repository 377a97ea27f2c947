/**
 * Tables' files as rows. {@link dev.skep.exec.scan.Formats} finds a table's format, and {@link
 * dev.skep.exec.scan.TableReader} reads a split in the table's own columns. Uses every format.
 */
package dev.skep.exec.scan;
