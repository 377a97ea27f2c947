/**
 * Hadoop's compression codecs, in pure Java. Start at {@link
 * dev.skep.exec.format.codec.StreamCodec}. Uses storage and settings.
 */
package dev.skep.exec.format.codec;
