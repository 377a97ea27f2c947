/**
 * Tables' files as rows. {@link dev.skep.exec.scan.FormatDescriptor} and {@link
 * dev.skep.exec.scan.SerDeDescriptor} say what a table's class names mean, {@link
 * dev.skep.exec.scan.Formats} finds their code, and {@link dev.skep.exec.scan.TableReader} reads a
 * split in the table's own columns. Uses every format.
 */
package dev.skep.exec.scan;
