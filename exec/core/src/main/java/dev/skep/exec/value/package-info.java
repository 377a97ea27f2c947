/**
 * Single values: text, 128-bit integers, and the order and layouts of boxed values. Start at {@link
 * dev.skep.exec.value.Values}. Uses types.
 */
package dev.skep.exec.value;
