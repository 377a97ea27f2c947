package dev.skep.exec.kernel;

import java.io.Serializable;

/** A join further on will drop the rows whose column is not among the keys, so they may go now. */
public record RuntimeFilter(int column, BroadcastKeys keys) implements Serializable {}
