package dev.skep.hooks;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * A statement and its session.
 *
 * @param id the same for every hook call of one statement
 * @param text with its variables filled in
 * @param database the current database
 */
@PublicApi(only = {"id", "user", "text", "database", "started", "settings", "findTable"})
public record StatementContext(
    UUID id,
    String user,
    String text,
    String database,
    Instant started,
    Settings settings,
    Catalog catalog) {
  /** Looks up a table or view, as the session sees it now. */
  public Optional<Table> findTable(TableName name) {
    return catalog.findTable(name);
  }
}
