/**
 * Hadoop's SequenceFile and its columnar offspring, the RCFile, without Hadoop's classes. Start at
 * {@link dev.skep.exec.format.sequence.SequenceFiles} and {@link
 * dev.skep.exec.format.sequence.RcFileFormat}. Uses records, codecs and both encodings of values.
 */
package dev.skep.exec.format.sequence;
