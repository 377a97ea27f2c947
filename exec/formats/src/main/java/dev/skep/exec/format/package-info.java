/**
 * What every file format offers: {@link dev.skep.exec.format.FileFormat}. The formats are in the
 * packages below. Uses storage, tasks and vectors.
 */
package dev.skep.exec.format;
