/**
 * Text files as containers of lines, compressed or not. Start at {@link
 * dev.skep.exec.format.text.TextFiles}. Uses records and codecs.
 */
package dev.skep.exec.format.text;
