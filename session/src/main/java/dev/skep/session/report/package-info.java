/**
 * One self-contained page about a run, written by {@link dev.skep.session.report.HtmlReport}. Uses
 * the session's outcomes and the text of EXPLAIN.
 */
package dev.skep.session.report;
