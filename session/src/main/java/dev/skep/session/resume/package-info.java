/**
 * Records which statements of a script have committed, so that a later run can go on from there.
 * The script loop asks {@link dev.skep.session.resume.ScriptProgress} what to do with each
 * statement. Uses the warehouse and the script reader, and knows nothing of sessions.
 */
package dev.skep.session.resume;
