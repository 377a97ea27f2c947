package dev.skep.tables.iceberg.write;

import java.io.Serializable;

/** A task's note that its delete files name rows of a data file. */
public record DeletedFrom(String location) implements Serializable {}
