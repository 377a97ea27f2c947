/**
 * Values as text between separators: Hive's LazySimpleSerDe and its relatives. Start at {@link
 * dev.skep.exec.format.delimited.DelimitedSerDe}. Uses records and values.
 *
 * <p>A {@code FieldSplitter} finds where the needed fields lie; a {@code ColumnParser} parses one
 * column when it is asked for, and only in the rows that are asked for.
 */
package dev.skep.exec.format.delimited;
