/**
 * What rules need to know of plans and conditions, and the steps that several of them take, such as
 * renaming and copying. Uses plans and the built-in functions.
 */
package dev.skep.compiler.optimizer.analysis;
