/**
 * Hive's compact binary encoding of values. Start at {@link
 * dev.skep.exec.format.binary.LazyBinarySerDe}. Uses records and values.
 */
package dev.skep.exec.format.binary;
