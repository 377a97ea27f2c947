/**
 * Changing many files at once, or not at all, among processes that may die. {@link
 * dev.skep.tables.commit.CommitLog} begins commits and recovers those that were cut short. Uses
 * storage, settings and errors.
 */
package dev.skep.tables.commit;
