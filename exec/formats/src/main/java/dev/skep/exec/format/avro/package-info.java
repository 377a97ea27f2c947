/**
 * Avro container files, with Hive's mapping of types. Start at {@link
 * dev.skep.exec.format.avro.AvroFormat}. Uses Avro's library for blocks and schemas.
 */
package dev.skep.exec.format.avro;
