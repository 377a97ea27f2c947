package dev.skep.semantic.analyzer;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import java.util.Map;

/**
 * The session as one statement sees it.
 *
 * @param macros the session's own map, by lower-case name, which CREATE and DROP MACRO change
 */
public record AnalysisContext(
    Catalog catalog,
    Settings settings,
    String currentDatabase,
    FunctionRegistry functions,
    Map<String, Macro> macros,
    Warnings warnings) {
  /** The context in which a view's text is bound. */
  public AnalysisContext inDatabase(String database) {
    return new AnalysisContext(catalog, settings, database, functions, macros, warnings);
  }
}
