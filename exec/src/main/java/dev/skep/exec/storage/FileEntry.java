package dev.skep.exec.storage;

import java.io.Serializable;

/**
 * A data file as it was listed.
 *
 * @param path an absolute path or URI, as Hadoop spells them
 */
public record FileEntry(String path, long length, long modifiedMillis) implements Serializable {}
