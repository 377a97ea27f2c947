package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import dev.skep.hooks.HookSettings;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.session.footprint.Footprint;
import dev.skep.session.footprint.ParallelSettings;
import dev.skep.session.script.ScriptStatement;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes a script's coming statements, one after the other, and runs none. It follows SET, RESET
 * and USE on copies of the session's variables and database.
 */
final class ScriptPreview {
  /** These change how later statements are analyzed. */
  private static final Set<String> FUNCTION_OPERATIONS =
      Set.of("CREATEFUNCTION", "DROPFUNCTION", "CREATEMACRO", "DROPMACRO", "RELOADFUNCTION");

  /** The session's statements share one catalog, which takes up these settings. */
  private static final List<String> CATALOG_PREFIXES =
      List.of("fs.", "hive.metastore.", "iceberg.", "metastore.");

  /**
   * A statement as it is expected to be in its turn.
   *
   * @param database the current one before it runs
   * @param query null unless it may run ahead of its turn
   */
  record Foreseen(
      ExpandedStatement statement, String database, Footprint footprint, @Nullable Query query) {}

  /**
   * @param bound the names of its inputs and outputs
   */
  record Query(List<String> bound, boolean readsDate) {}

  private final Session session;
  private final SqlDriver driver;
  private final Variables variables;
  private String database;

  ScriptPreview(Session session, SqlDriver driver) {
    this.session = session;
    this.driver = driver;
    this.variables = session.copyOfVariables();
    this.database = driver.database();
  }

  static List<String> boundNames(AnalyzedStatement statement) {
    return Stream.concat(statement.inputs().stream(), statement.outputs().stream())
        .map(Entity::name)
        .toList();
  }

  /**
   * The statement after the last one given, or nothing if that cannot be told before the earlier
   * ones have run. It may then be asked for again.
   *
   * @param earlier the footprints of those that have yet to end
   * @param current the statement whose turn it is
   */
  Optional<Foreseen> next(
      ScriptStatement written, List<Footprint> earlier, StatementState current) {
    try {
      ExpandedStatement statement =
          ExpandedStatement.of(written, variables, session.settingsWith(variables));
      CommandLine command = statement.command();
      if (command != null) {
        return Optional.of(inTurn(statement, follow(command)));
      } else if (statement.text().text().isBlank()) {
        return Optional.of(inTurn(statement, Footprint.NONE));
      } else if (!ParallelSettings.isOn(statement.settings())
          || Hooks.canVeto(statement.settings())) {
        return Optional.of(inTurn(statement, Footprint.UNKNOWN));
      }
      return analyze(statement, earlier, current);
    } catch (SkepException mayDependOnEarlierOnes) {
      return Optional.empty();
    }
  }

  private Optional<Foreseen> analyze(
      ExpandedStatement statement, List<Footprint> earlier, StatementState current) {
    Settings settings =
        statement.settings().with(HookSettings.POST.key(), "").with(HookSettings.FAILURE.key(), "");
    PreparedSql sql =
        driver.prepare(
            statement.text(),
            database,
            new StatementState(settings, current.output, current.scope, Turn.later()));
    AnalyzedStatement analyzed = sql.statement();
    Footprint footprint =
        FUNCTION_OPERATIONS.contains(analyzed.operation())
            ? Footprint.UNKNOWN
            : driver.footprint(sql);
    if (footprint.unknown()) {
      return Optional.of(inTurn(statement, footprint));
    } else if (earlier.stream().anyMatch(footprint::isRedefinedBy)) {
      return Optional.empty();
    } else if (analyzed instanceof AnalyzedStatement.Query
        && !sql.functions().readsTime(settings)) {
      Query query = new Query(boundNames(analyzed), sql.functions().readsDate());
      return Optional.of(new Foreseen(statement, database, footprint, query));
    }
    Foreseen foreseen = inTurn(statement, footprint);
    if (analyzed.operation().equals("SWITCHDATABASE")) {
      database = analyzed.inputs().get(0).name();
    }
    return Optional.of(foreseen);
  }

  private Foreseen inTurn(ExpandedStatement statement, Footprint footprint) {
    return new Foreseen(statement, database, footprint, null);
  }

  private Footprint follow(CommandLine command) {
    return switch (command.kind()) {
      case SET ->
          change(() -> new SetCommands(variables).set(command.argument(), new Warnings(false)));
      case RESET -> change(() -> new SetCommands(variables).reset(command.words()));
      case LIST -> Footprint.NONE;
      case ADD, DELETE, DFS, SHELL, SOURCE, QUIT, EXIT -> Footprint.UNKNOWN;
    };
  }

  private Footprint change(Runnable command) {
    try {
      List<?> before = ofCatalog(variables.settings());
      command.run();
      return before.equals(ofCatalog(variables.settings())) ? Footprint.NONE : Footprint.UNKNOWN;
    } catch (SkepException failsAgainInItsTurn) {
      return Footprint.UNKNOWN;
    }
  }

  private static List<?> ofCatalog(Settings settings) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.keySet().removeIf(key -> CATALOG_PREFIXES.stream().noneMatch(key::startsWith));
    return List.of(WarehouseSettings.address(settings), values);
  }
}
