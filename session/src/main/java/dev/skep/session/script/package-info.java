/**
 * A script's text on its way to the parser. {@link dev.skep.session.script.ScriptReader} cuts it
 * into statements, and {@link dev.skep.session.script.Expansion} fills in variables and traces
 * positions back to what the user wrote. Uses errors.
 */
package dev.skep.session.script;
