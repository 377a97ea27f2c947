/**
 * Runs users' functions that are written against Hive's classes. Start at {@link
 * dev.skep.hive.function.HiveFunctions}. Uses Hive's jars and Skep's function interfaces.
 */
package dev.skep.hive.function;
