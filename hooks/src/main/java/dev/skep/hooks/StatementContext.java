package dev.skep.hooks;

import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import java.time.Instant;
import java.util.UUID;

/**
 * A statement and its session.
 *
 * @param id the same for every hook call of one statement
 * @param text with its variables filled in
 * @param database the current database
 * @param catalog for looking things up; a hook must not change it
 */
public record StatementContext(
    UUID id,
    String user,
    String text,
    String database,
    Instant started,
    Settings settings,
    Catalog catalog) {}
