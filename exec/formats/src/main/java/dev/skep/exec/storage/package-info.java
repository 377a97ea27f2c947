/**
 * Files on the local disk or on any Hadoop file system. Start at {@link
 * dev.skep.exec.storage.Volume}. Uses settings and errors.
 */
package dev.skep.exec.storage;
