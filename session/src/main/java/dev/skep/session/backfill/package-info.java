/**
 * Runs a script for each of many values. {@link dev.skep.session.backfill.BackfillRange} reads the
 * values, and {@link dev.skep.session.backfill.BackfillScheduler} runs those at once whose
 * footprints do not conflict. Knows nothing of sessions.
 */
package dev.skep.session.backfill;
