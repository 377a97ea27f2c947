/**
 * The calendars and time zones in which Hive's binary formats count days and seconds. Uses nothing
 * else of the project.
 */
package dev.skep.exec.format.time;
