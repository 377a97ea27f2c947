/**
 * A script's text on its way to the parser. {@link dev.skep.compiler.script.ScriptReader} cuts it
 * into statements, and {@link dev.skep.compiler.script.Expansion} fills in variables and traces
 * positions back to what the user wrote. Uses errors.
 */
package dev.skep.compiler.script;
