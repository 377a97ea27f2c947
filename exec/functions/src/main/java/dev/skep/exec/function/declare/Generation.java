package dev.skep.exec.function.declare;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.TableFunction;
import java.util.function.Function;

/** A table function for one signature, whose result type is the struct of its columns. */
public record Generation(
    Signature signature, Function<CallSite, TableFunction.RowGenerator> generator) {}
