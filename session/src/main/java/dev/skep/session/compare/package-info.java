/**
 * Sets two tables side by side. {@link dev.skep.session.compare.TableComparison} does so with
 * ordinary queries in a session, so it reads whatever a query reads, on any runner.
 */
package dev.skep.session.compare;
