package dev.skep.exec.format;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A promise that only rows whose column lies between two boxed values, inclusive, are wanted; NULL
 * is not. A reader may use it to skip data, and need not.
 *
 * @param column an index into the columns read
 * @param low null for no lower bound
 * @param high null for no upper bound
 */
public record ColumnRange(int column, @Nullable Object low, @Nullable Object high)
    implements Serializable {}
