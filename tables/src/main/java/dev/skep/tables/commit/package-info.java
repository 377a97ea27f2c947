/**
 * Changing many files and the catalog at once, or not at all, among processes that may die. {@link
 * dev.skep.tables.commit.Journal} begins commits and recovers those that were cut short. Uses
 * storage, settings, errors and the catalog's interface.
 */
package dev.skep.tables.commit;
