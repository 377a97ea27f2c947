/**
 * What a statement reads and writes, known before it runs. {@link
 * dev.skep.session.footprint.FootprintFinder} works it out, and {@link
 * dev.skep.session.footprint.Footprint} tells whether two statements may run at once. Uses the
 * catalog and the optimizer, and nothing of a session.
 */
package dev.skep.session.footprint;
