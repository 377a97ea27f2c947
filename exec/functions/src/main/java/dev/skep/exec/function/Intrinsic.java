package dev.skep.exec.function;

/** A built-in operation whose meaning the compiler knows, so that it may inline or rearrange it. */
public enum Intrinsic {
  NONE,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  NEGATE,
  /** With halves away from zero. */
  ROUND,
  /** Makes a struct of its arguments, as {@code (a, b)} does. */
  ROW
}
