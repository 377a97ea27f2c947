package dev.skep.exec.format;

import java.io.Serializable;

/**
 * A way of finding a table's columns in a file that replaces the format's own, by name or by
 * position. A format reads only with the mappings that it knows.
 */
public interface ColumnMapping extends Serializable {}
