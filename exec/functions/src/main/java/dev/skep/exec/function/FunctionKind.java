package dev.skep.exec.function;

/** What a function's name stands for. */
public enum FunctionKind {
  SCALAR,
  AGGREGATE,
  TABLE,
  WINDOW,
  /** No function has the name. */
  NONE
}
