package dev.skep.exec.function;

/**
 * What a function keeps between calls, such as a compiled pattern or a buffer. An implementation is
 * public, with a public constructor that takes the {@link CallSite}; each call site in each task
 * gets its own. A result may point into the state's buffer until the next call.
 */
public interface FunctionState {}
