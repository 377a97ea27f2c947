/**
 * The tasks' part of UPDATE, DELETE and MERGE: checks change rows, and rewrites files with them or
 * splits them into deletes and inserts. Start at {@link dev.skep.exec.change.ChangeColumns}. Uses
 * scans, shuffles and the writing of files.
 */
package dev.skep.exec.change;
