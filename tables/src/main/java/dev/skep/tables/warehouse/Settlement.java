package dev.skep.tables.warehouse;

import dev.skep.semantic.catalog.TableName;
import java.util.Set;

/**
 * How far the commit of an interrupted statement came.
 *
 * @param committed of an incomplete one, the tables that have changed all the same
 * @param undecided the tables of which that can no longer be told
 */
public record Settlement(boolean complete, Set<TableName> committed, Set<TableName> undecided) {}
