package dev.skep.session.compare;

/**
 * What a comparison has found.
 *
 * @param text for people, in whole lines
 */
public record ComparisonReport(boolean equal, String text) {}
