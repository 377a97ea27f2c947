/**
 * The operators that are not generated: sorting, top-N, limits, windows and TRANSFORM. Each is a
 * record named {@code ...Step}; start at {@link dev.skep.exec.operator.SortStep}. Uses blocks,
 * tasks, functions and the text format.
 */
package dev.skep.exec.operator;
