package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.hooks.Analysis;
import dev.skep.hooks.Execution.Stage;
import dev.skep.hooks.StatementContext;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.AnalyzedStatement.Command;
import dev.skep.semantic.analyzer.AnalyzedStatement.Explain;
import dev.skep.semantic.analyzer.AnalyzedStatement.Query;
import dev.skep.semantic.analyzer.Macro;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.parser.Parser;
import dev.skep.session.StatementResult.Rows;
import dev.skep.session.footprint.Footprint;
import dev.skep.session.footprint.FootprintFinder;
import dev.skep.session.footprint.FunctionUse;
import dev.skep.tables.commit.RecoveryContext;
import dev.skep.tables.shadow.Preparation;
import dev.skep.tables.warehouse.CommandResult;
import dev.skep.tables.warehouse.Receipts;
import dev.skep.tables.warehouse.TableLayouts;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes SQL through its steps. {@link #prepare} parses and analyzes; {@link #execute} locks,
 * optimizes, and hands the statement to the session's executor.
 */
final class SqlDriver implements AutoCloseable {
  private static final int MOST_ANALYSES = 100;

  private final Engine engine;
  private final Resources resources;
  private final StatementExecutor executor;
  private final Map<String, Macro> macros = new HashMap<>();
  private final SessionFunctions functions;
  private volatile String database = "default";
  private volatile Receipts receipts = Receipts.NONE;
  private volatile @Nullable Consumer<Footprint> surveyor;

  private @Nullable Warehouse warehouse;
  private List<?> warehouseAddress = List.of();

  SqlDriver(Engine engine, Resources resources, StatementExecutor executor) {
    this.engine = engine;
    this.resources = resources;
    this.executor = executor;
    this.functions = new SessionFunctions(resources);
  }

  String database() {
    return database;
  }

  /** As USE, without a look at the catalog. */
  void enter(String name) {
    database = name;
  }

  void reportTo(Receipts chosen) {
    receipts = chosen;
  }

  /**
   * Gives it the footprint of each statement, which is then neither optimized nor shown to hooks.
   */
  void showTo(Consumer<Footprint> chosen) {
    surveyor = chosen;
  }

  /** Opened when first needed, and anew when SET has pointed the session at another. */
  synchronized Warehouse warehouse(Settings settings) {
    List<?> address = WarehouseSettings.address(settings);
    if (warehouse == null || !address.equals(warehouseAddress)) {
      close();
      warehouse = executor.openWarehouse(settings);
      warehouseAddress = address;
    }
    return warehouse;
  }

  FunctionRegistry functions() {
    return functions.own();
  }

  PreparedSql prepare(SourceText text, StatementState state) {
    return prepare(text, database, state);
  }

  /** Ahead of the statement's turn, this changes nothing in the session. */
  PreparedSql prepare(SourceText text, String database, StatementState state) {
    Settings settings =
        FunctionSettings.forStatement(state.settings, database, state.started)
            .with("hive.query.string", text.text());
    Hooks hooks = new Hooks(hookContext(text, database, state), state.warnings);
    state.hooks = hooks;
    return analyze(hooks.preAnalyze(Parser.parse(text, settings)), settings, hooks, state);
  }

  /**
   * Gives the warehouse the settings of the statement whose turn it is, which hears of recovery.
   */
  void takeUp(StatementState state) {
    warehouse(state.settings)
        .prepareFor(
            new RecoveryContext(
                state.settings, state.scope::isCancelled, state.output::note, state.warnings));
  }

  Footprint footprint(PreparedSql sql) {
    Settings settings = sql.settings();
    return FootprintFinder.find(
        sql.tree(), sql.statement(), sql.functions(), warehouse(settings).catalog(), settings);
  }

  /** The locks and the memory stay in the state's scope, for as long as the result is read. */
  StatementResult execute(PreparedSql sql, StatementState state) {
    PreparedSql next = sql;
    for (int attempt = 1; ; attempt++) {
      try {
        return execute(next, state, 1);
      } catch (Preparation needed) {
        if (attempt == MOST_ANALYSES) {
          throw ErrorCode.LIMIT_EXCEEDED.raise("the copying for a shadow run", attempt + " rounds");
        }
        Settings settings = sql.settings();
        new PreparationRun(engine, resources.kernels(), warehouse(settings), settings)
            .run(needed, state);
        next = analyze(sql.tree(), settings, sql.hooks(), state);
      }
    }
  }

  private StatementResult execute(PreparedSql sql, StatementState state, int analyses) {
    Settings settings = sql.settings();
    StatementScope scope = state.scope;
    TaskEnvironment environment = scope.openEnvironment(engine, settings);
    Warehouse current = warehouse(settings);
    Optional<Transaction> begun =
        current.begin(
            sql.statement(),
            environment,
            state::beginCommit,
            () -> state.whileLockedOut.run(),
            receipts);
    if (begun.isEmpty()) {
      // Another statement changed a table between this one's analysis and its locking.
      scope.checkCancelled();
      state.turn.await(scope);
      if (analyses == MOST_ANALYSES) {
        throw ErrorCode.CATALOG_FAILED.raise(
            "a table of this statement changed before it could be locked, "
                + analyses
                + " times in a row");
      }
      return execute(analyze(sql.tree(), settings, sql.hooks(), state), state, analyses + 1);
    }
    Transaction transaction = scope.hold(begun.get());
    Consumer<Footprint> wanted = surveyor;
    if (wanted != null) {
      wanted.accept(footprint(sql));
      return imagine(sql.statement(), transaction, state);
    }
    AnalyzedStatement statement = sql.statement();
    AnalyzedStatement subject =
        statement instanceof Explain explain ? explain.statement() : statement;
    OptimizedQuery query =
        subject instanceof Query bound
            ? new OptimizedQuery(
                engine,
                resources.kernels(),
                bound.plan(),
                transaction.layouts(),
                environment,
                state)
            : null;
    Analysis analysis = new Analysis(statement, query == null ? List.of() : query.scans());
    state.analysis = analysis;
    scope.checkCancelled();
    sql.hooks().postAnalyze(analysis);
    executor.announce(sql.hooks(), state.execution(Stage.STARTING, null));
    scope.checkCancelled();
    StatementResult result;
    if (statement instanceof Command command) {
      result = runCommand(command, transaction, state);
    } else if (statement instanceof Explain explain) {
      result =
          executor.show(
              () ->
                  Rows.ofStrings(
                      List.of("Explain"),
                      Explanation.rows(explain, analysis, query),
                      state.settings));
    } else {
      result = executor.query(Objects.requireNonNull(query), transaction, state);
    }
    transaction.warnings().forEach(state.warnings::merge);
    return result;
  }

  @Override
  public synchronized void close() {
    try (Warehouse unused = warehouse) {
      warehouse = null;
    }
  }

  private PreparedSql analyze(AstNode tree, Settings settings, Hooks hooks, StatementState state) {
    boolean early = !state.turn.hasCome();
    if (!early) {
      takeUp(state);
    }
    Catalog catalog = warehouse(settings).catalog();
    List<FunctionRegistry.Binding> calls = new ArrayList<>();
    Function<Catalog, AnalysisContext> contexts =
        shown ->
            new AnalysisContext(
                shown,
                new TableLayouts(catalog, settings),
                settings,
                FunctionSettings.database(settings),
                functions.forStatement(shown, settings, early).observedBy(calls::add),
                macros,
                state.warnings);
    AnalyzedStatement statement = executor.analyze(tree, catalog, contexts);
    // A stored function has now added the jars that it uses.
    return new PreparedSql(
        tree, statement, new FunctionUse(calls), resources.listedIn(settings), hooks);
  }

  /** A survey needs only what later statements will find in the scratch catalog. */
  private StatementResult imagine(
      AnalyzedStatement statement, Transaction transaction, StatementState state) {
    state.analysis = new Analysis(statement, List.of());
    if (statement instanceof Command command) {
      return runCommand(command, transaction, state);
    } else if (statement instanceof Query) {
      transaction.commit(List.of());
    }
    return new StatementResult.Done();
  }

  private StatementResult runCommand(
      Command command, Transaction transaction, StatementState state) {
    CommandResult result = transaction.run(command);
    database = Objects.requireNonNullElse(result.database(), database);
    functions.follow(result, state.settings);
    return command.columnNames().isEmpty()
        ? new StatementResult.Done()
        : executor.show(() -> Rows.ofStrings(command.columnNames(), result.rows(), state.settings));
  }

  private StatementContext hookContext(SourceText text, String database, StatementState state) {
    // UUID.randomUUID would add the start of the security providers to every run.
    ThreadLocalRandom random = ThreadLocalRandom.current();
    long version4 = (random.nextLong() & ~0xF000L) | 0x4000L;
    return new StatementContext(
        new UUID(version4, (random.nextLong() >>> 2) | Long.MIN_VALUE),
        CoreSettings.user(state.settings),
        text.text(),
        database,
        state.started,
        state.settings,
        warehouse(state.settings).catalog());
  }
}
