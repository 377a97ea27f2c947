/**
 * The {@code skep} command: its flags, its output formats and the interactive shell. {@link
 * dev.skep.cli.Main} starts it. Uses the session and the report.
 */
package dev.skep.cli;
