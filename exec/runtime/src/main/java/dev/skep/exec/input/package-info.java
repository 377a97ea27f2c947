/**
 * A table's files as the input of a job: {@link dev.skep.exec.input.TableSource}. Uses the table
 * reader and joins' filters.
 */
package dev.skep.exec.input;
