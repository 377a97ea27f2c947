package dev.skep.exec.format;

import dev.skep.exec.storage.FileEntry;
import java.io.Serializable;

/** A byte range of a file. It owns the lines, blocks, stripes or row groups that start in it. */
public record FileSplit(FileEntry file, long start, long length) implements Serializable {}
