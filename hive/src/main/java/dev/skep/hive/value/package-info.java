/**
 * Converts between Skep's types and boxed values and Hive's object inspectors: {@link
 * dev.skep.hive.value.Inspectors} and {@link dev.skep.hive.value.HiveValues}.
 */
package dev.skep.hive.value;
