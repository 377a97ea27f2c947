/**
 * What goes wrong and how it is told. {@link dev.skep.exec.error.ErrorCode} is the one catalogue of
 * errors, and {@link dev.skep.exec.error.Warnings} counts surprises. Uses no other package but the
 * API mark.
 */
package dev.skep.exec.error;
