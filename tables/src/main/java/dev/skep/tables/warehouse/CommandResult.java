package dev.skep.tables.warehouse;

import dev.skep.semantic.catalog.StoredFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command asks of its session.
 *
 * @param database the new current database, after USE
 * @param createdFunction a temporary function to load and register under its bare name
 * @param droppedFunction the name of a temporary function to forget
 */
public record CommandResult(
    List<List<String>> rows,
    @Nullable String database,
    @Nullable StoredFunction createdFunction,
    @Nullable String droppedFunction) {}
