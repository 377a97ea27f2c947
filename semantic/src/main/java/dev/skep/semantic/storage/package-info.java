/**
 * What a table's files really hold, where the catalog's record is not the last word: columns that a
 * SerDe decides, and tables that Spark describes in properties. Start at {@link
 * dev.skep.semantic.storage.EffectiveStorage}. Uses the catalog and the formats' descriptors.
 */
package dev.skep.semantic.storage;
