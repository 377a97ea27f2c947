package dev.skep.exec.value;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A uniontype's value: the index of its alternative, and a boxed value of that type. */
public record UnionValue(int tag, @Nullable Object value) implements Serializable {}
