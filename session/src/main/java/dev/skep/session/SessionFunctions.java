package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.extension.UserFunctions;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.tables.warehouse.CommandResult;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The functions that a session can call: the built-in, its temporary and the catalog's. */
final class SessionFunctions {
  private final Resources resources;
  private FunctionRegistry own = FunctionRegistry.builtIn();

  SessionFunctions(Resources resources) {
    this.resources = resources;
  }

  /** Without the catalog's. */
  FunctionRegistry own() {
    return own;
  }

  /** Takes up the temporary function that a command has created or dropped. */
  void follow(CommandResult result, Settings settings) {
    StoredFunction created = result.createdFunction();
    if (created != null) {
      own = own.with(created.name(), load(created, settings, false));
    }
    if (result.droppedFunction() != null) {
      own = own.without(result.droppedFunction());
    }
  }

  /**
   * Loads a function of the catalog, with its resources, when the statement first names it.
   *
   * @param early whether the statement is ahead of its turn, and so may add nothing to the session
   */
  FunctionRegistry forStatement(Catalog catalog, Settings settings, boolean early) {
    String database = FunctionSettings.database(settings);
    Map<String, Optional<FunctionDefinition>> loaded = new HashMap<>();
    return own.withStored(
        name ->
            loaded.computeIfAbsent(
                name,
                unused -> {
                  int dot = name.indexOf('.');
                  return catalog
                      .findFunction(
                          dot < 0 ? database : name.substring(0, dot), name.substring(dot + 1))
                      .map(function -> load(function, settings, early));
                }));
  }

  private FunctionDefinition load(StoredFunction function, Settings settings, boolean early) {
    for (StoredFunction.Resource resource : function.resources()) {
      Resources.Kind kind = Resources.Kind.valueOf(resource.kind());
      if (!early) {
        resources.add(kind, resource.uri(), settings);
      } else if (!resources.has(kind, resource.uri(), settings)) {
        throw ErrorCode.UNSUPPORTED.raise("adding " + resource.uri() + " ahead of its turn");
      }
    }
    return UserFunctions.load(function.name(), function.className());
  }
}
