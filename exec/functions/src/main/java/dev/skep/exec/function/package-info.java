/**
 * What a function is once it is bound to its arguments' types, and how it is called. Uses types,
 * values, settings and errors.
 */
package dev.skep.exec.function;
