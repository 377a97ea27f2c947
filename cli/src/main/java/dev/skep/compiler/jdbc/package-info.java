/**
 * An embedded JDBC driver, {@link dev.skep.compiler.jdbc.SkepDriver}, made for testing scripts. Its
 * URL and the JDBC calls that docs/jdbc.md lists are public API. Uses the session.
 */
package dev.skep.compiler.jdbc;
