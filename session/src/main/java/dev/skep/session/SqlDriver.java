package dev.skep.session;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.extension.UserFunctions;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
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
import dev.skep.semantic.catalog.StoredFunction;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.statement.SemanticAnalyzerFactory;
import dev.skep.tables.warehouse.CommandResult;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import dev.skep.tables.warehouse.WarehouseSettings;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Takes SQL through its steps: parse, hooks, analyze, lock, optimize, run and commit. */
final class SqlDriver implements AutoCloseable {
  private final Engine engine;
  private final Resources resources;
  private final boolean checking;
  private final Map<String, Macro> macros = new HashMap<>();
  private FunctionRegistry functions = FunctionRegistry.builtIn();
  private volatile String database = "default";

  private @Nullable Warehouse warehouse;
  private List<?> warehouseAddress = List.of();

  SqlDriver(Engine engine, Resources resources, boolean checking) {
    this.engine = engine;
    this.resources = resources;
    this.checking = checking;
  }

  String database() {
    return database;
  }

  /** Opened when first needed, and anew when SET has pointed the session at another. */
  synchronized Warehouse warehouse(Settings settings) {
    List<?> address =
        List.of(
            settings.get(WarehouseSettings.DIRECTORY),
            settings.get(WarehouseSettings.CATALOG_DIRECTORY),
            settings.get(WarehouseSettings.METASTORE_URIS));
    if (warehouse == null || !address.equals(warehouseAddress)) {
      close();
      warehouse = checking ? Warehouse.scratch(settings) : Warehouse.open(settings);
      warehouseAddress = address;
    }
    return warehouse;
  }

  FunctionRegistry functions() {
    return functions;
  }

  void run(SourceText text, StatementState state) {
    Settings settings =
        FunctionSettings.forStatement(state.settings, database, state.started)
            .with("hive.query.string", text.text());
    Hooks hooks = new Hooks(hookContext(text, state), state.warnings, !checking);
    try {
      AstNode tree = hooks.preAnalyze(Parser.parse(text, settings));
      while (!attempt(tree, settings, hooks, state)) {
        state.checkCancelled();
      }
    } catch (RuntimeException | Error e) {
      SkepException failure = Failures.explain(e);
      hooks.run(state.execution(Stage.FAILED, failure.describe()));
      throw failure;
    }
    hooks.run(state.execution(Stage.SUCCEEDED, null));
  }

  @Override
  public synchronized void close() {
    try (Warehouse unused = warehouse) {
      warehouse = null;
    }
  }

  /** Returns false if another process changed a table between its analysis and its locking. */
  private boolean attempt(AstNode tree, Settings given, Hooks hooks, StatementState state) {
    Warehouse current = warehouse(given);
    AnalysisContext context =
        new AnalysisContext(
            current.catalog(),
            given,
            database,
            withStoredFunctions(current.catalog(), given),
            macros,
            state.warnings);
    AnalyzedStatement statement = SemanticAnalyzerFactory.analyzerFor(tree).analyze(tree, context);
    // A stored function has now added the jars that it uses.
    Settings settings = resources.listedIn(given);
    Optional<Transaction> begun = current.begin(statement, settings, state.cancelled);
    if (begun.isEmpty()) {
      return false;
    }
    try (Transaction transaction = begun.get()) {
      AnalyzedStatement subject =
          statement instanceof Explain explain ? explain.statement() : statement;
      OptimizedQuery query =
          subject instanceof Query bound
              ? new OptimizedQuery(
                  engine, resources.kernels(), bound.plan(), current.catalog(), settings, state)
              : null;
      Analysis analysis = new Analysis(statement, query == null ? List.of() : query.scans());
      state.analysis = analysis;
      hooks.postAnalyze(analysis);
      hooks.run(state.execution(Stage.STARTING, null));
      if (statement instanceof Command command) {
        runCommand(command, transaction, state);
      } else if (statement instanceof Explain explain) {
        if (!checking) {
          state.print(List.of("Explain"), Explanation.rows(explain, analysis, query));
        }
      } else {
        List<Serializable> written =
            checking ? List.of() : Objects.requireNonNull(query).run(transaction::writer);
        state.checkCancelled();
        transaction.commit(written);
      }
      transaction.warnings().forEach(state.warnings::merge);
    }
    return true;
  }

  private void runCommand(Command command, Transaction transaction, StatementState state) {
    CommandResult result = transaction.run(command);
    database = Objects.requireNonNullElse(result.database(), database);
    StoredFunction created = result.createdFunction();
    if (created != null) {
      functions = functions.with(created.name(), load(created, state.settings));
    }
    if (result.droppedFunction() != null) {
      functions = functions.without(result.droppedFunction());
    }
    if (!command.columnNames().isEmpty() && !checking) {
      state.print(command.columnNames(), result.rows());
    }
  }

  /** Loads a function of the catalog, with its resources, when a statement first names it. */
  private FunctionRegistry withStoredFunctions(Catalog catalog, Settings settings) {
    Map<String, Optional<FunctionDefinition>> loaded = new HashMap<>();
    return functions.withStored(
        name ->
            loaded.computeIfAbsent(
                name,
                unused -> {
                  int dot = name.indexOf('.');
                  return catalog
                      .findFunction(
                          dot < 0 ? database : name.substring(0, dot), name.substring(dot + 1))
                      .map(function -> load(function, settings));
                }));
  }

  private FunctionDefinition load(StoredFunction function, Settings settings) {
    for (StoredFunction.Resource resource : function.resources()) {
      resources.add(Resources.Kind.valueOf(resource.kind()), resource.uri(), settings);
    }
    return UserFunctions.load(function.name(), function.className());
  }

  private StatementContext hookContext(SourceText text, StatementState state) {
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
