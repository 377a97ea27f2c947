/**
 * Drives statements. An {@link dev.skep.session.Engine} holds what sessions share. A {@link
 * dev.skep.session.Session} holds what one user has set, runs the commands that are not SQL, and
 * takes SQL through hooks, analysis, optimization, jobs and commit. Uses every layer below; the CLI
 * and the JDBC driver use only this.
 */
package dev.skep.session;
