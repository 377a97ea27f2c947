/**
 * Finds functions by name and binds them to arguments. Start at {@link
 * dev.skep.exec.function.registry.FunctionRegistry}. Uses the declarations and casts, and loads
 * each family of built-in functions by name when it is first needed.
 */
package dev.skep.exec.function.registry;
