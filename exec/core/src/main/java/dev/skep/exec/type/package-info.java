/** Hive's types. Start at {@link dev.skep.exec.type.DataType}. Uses errors. */
package dev.skep.exec.type;
