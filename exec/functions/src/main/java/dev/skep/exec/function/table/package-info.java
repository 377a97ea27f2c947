/** Functions that make rows of nested values and of argument lists. Uses the declarations. */
package dev.skep.exec.function.table;
