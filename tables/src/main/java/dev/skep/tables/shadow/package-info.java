/**
 * Runs a script with all its writes sent to one database. The entry point is {@link
 * dev.skep.tables.shadow.Shadow}.
 *
 * <p>A table that a script changes gets a <i>stand-in</i> there: an ordinary table in a folder of
 * its own, which <i>inherits</i> the rows that it has not written. Its catalog entries never point
 * at production's files, so no layout, and no later DROP by any engine, can reach those. Only reads
 * follow the inheritance. A write that builds on inherited rows first has them copied, by throwing
 * a {@link dev.skep.tables.shadow.Preparation}.
 */
package dev.skep.tables.shadow;
