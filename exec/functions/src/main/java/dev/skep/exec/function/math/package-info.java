/** Arithmetic operators and mathematical functions. Uses the declarations and casts. */
package dev.skep.exec.function.math;
