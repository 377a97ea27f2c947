/**
 * Hosts users' SerDes, InputFormats and OutputFormats. Start at {@link
 * dev.skep.hive.format.HostedFormat}. Uses Hive's classes, values and Skep's record formats.
 */
package dev.skep.hive.format;
