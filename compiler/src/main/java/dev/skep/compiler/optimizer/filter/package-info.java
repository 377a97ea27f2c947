/**
 * Rules that move filters towards the scans, infer more of them and order their terms. A volatile
 * term never moves, and nothing moves past a volatile operator. Uses rules, their analysis and
 * statistics.
 */
package dev.skep.compiler.optimizer.filter;
