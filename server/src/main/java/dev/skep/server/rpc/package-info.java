/**
 * The calls of TCLIService, and the translation of types, rows and errors into its structures.
 * {@link dev.skep.server.rpc.CliService} is the entry point.
 */
package dev.skep.server.rpc;
