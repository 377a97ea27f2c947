/** Rules about order and limits. Uses rules and their analysis. */
package dev.skep.compiler.optimizer.limit;
