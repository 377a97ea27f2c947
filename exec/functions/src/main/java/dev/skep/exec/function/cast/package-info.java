/**
 * Casts, implicit conversions and common types. Start at {@link
 * dev.skep.exec.function.cast.Conversions}. Uses bound functions, types and values.
 */
package dev.skep.exec.function.cast;
