package dev.skep.exec.function.declare;

import dev.skep.exec.function.Accumulator;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.type.DataType;
import java.util.function.Function;

/**
 * An aggregate for one signature.
 *
 * @param partialType the type of {@link Accumulator#partial}
 * @param accumulators makes an empty accumulator for a call site
 */
public record Aggregation(
    Signature signature, DataType partialType, Function<CallSite, Accumulator> accumulators) {}
