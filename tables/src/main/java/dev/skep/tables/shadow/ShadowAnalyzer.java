package dev.skep.tables.shadow;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Sink;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.statement.SemanticAnalyzerFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Analyzes one statement against the shadow's view, and points all its writes at stand-ins. */
final class ShadowAnalyzer {
  private final ShadowFolders folders;
  private final ShadowCatalog view;
  private final AnalysisContext context;
  private final Preparations preparations;
  private final Map<TableName, Table> declared = new HashMap<>();

  ShadowAnalyzer(ShadowFolders folders, AnalysisContext context) {
    this.folders = folders;
    this.view = folders.view;
    this.context = context;
    this.preparations = new Preparations(folders);
  }

  AnalyzedStatement analyze(AstNode written) {
    AstKind kind = ShadowPolicy.kindOf(written);
    ShadowPolicy policy = ShadowPolicy.of(kind).orElse(ShadowPolicy.REFUSE);
    if (policy == ShadowPolicy.REFUSE) {
      throw ShadowPolicy.refusal("this kind of statement").orAt(written.position());
    }
    ShadowTrees trees = new ShadowTrees(folders, context);
    AstNode tree = trees.rewrite(written);
    // The statement sees a claim that nothing answers, before the real one is made.
    trees.newName(tree).ifPresent(key -> view.registry().entries().putIfAbsent(key, "?"));
    AnalyzedStatement statement = SemanticAnalyzerFactory.analyzerFor(tree).analyze(tree, context);
    if (kind == AstKind.TOK_IMPORT && tables(statement.inputs()).isEmpty()) {
      tree = trees.importingElsewhere(tree);
      statement = SemanticAnalyzerFactory.analyzerFor(tree).analyze(tree, context);
      policy = ShadowPolicy.CREATE;
    }
    if (kind == AstKind.TOK_ALTERVIEW_AS && !view.isOwn(context.table(tree.child(0)))) {
      throw preparations.standInFor(context.table(tree.child(0)));
    } else if (policy == ShadowPolicy.SKIP) {
      String operation = statement.operation();
      return Commands.local(
          operation,
          effects ->
              context
                  .warnings()
                  .merge(
                      new Warning("a shadow run leaves out what changes no rows", 1, operation)));
    } else if (statement instanceof AnalyzedStatement.Explain explain) {
      if (explain.options().contains("ANALYZE")) {
        checkStartsNoProgram(tree, explain);
      }
      return explain.statement() instanceof AnalyzedStatement.Query query
          ? new AnalyzedStatement.Explain(
              explain.options(), explain.tree(), with(query, query.plan(), query.outputs()))
          : explain;
    }
    findStandIns(statement, policy);
    if (statement instanceof AnalyzedStatement.Query query) {
      checkStartsNoProgram(tree, query);
      return redirect(query);
    }
    return redirect((AnalyzedStatement.Command) statement);
  }

  private void findStandIns(AnalyzedStatement statement, ShadowPolicy policy) {
    List<Table> outputs = tables(statement.outputs());
    boolean renames = statement.operation().endsWith("_RENAME");
    for (Table table : renames ? outputs.subList(0, 1) : outputs) {
      if (policy == ShadowPolicy.CREATE) {
        TableName name = table.temporary() ? table.name() : preparations.needName(table.name());
        boolean filled = statement instanceof AnalyzedStatement.Query;
        declared.put(table.name(), new StandIns(folders).declared(table, name, filled));
        folders.forget(name);
      } else if (policy == ShadowPolicy.CHANGE && !view.isOwn(table)) {
        throw preparations.standInFor(table);
      } else if (statement instanceof AnalyzedStatement.Command) {
        folders.forget(table.name());
      }
    }
    if (renames && !outputs.get(1).temporary()) {
      Table renamed = outputs.get(1);
      declared.put(renamed.name(), outputs.get(0).withName(preparations.needName(renamed.name())));
    }
  }

  private AnalyzedStatement redirect(AnalyzedStatement.Command command) {
    Set<Entity> outputs = new LinkedHashSet<>();
    for (Entity output : command.outputs()) {
      Table table = output.table();
      if (table != null && declared.containsKey(table.name())) {
        outputs.add(Entity.of(declared.get(table.name())));
      } else if (table != null ? view.isOwn(table) : isOwnFolder(output)) {
        outputs.add(output);
      } else {
        preparations.needDatabase();
        outputs.add(Entity.database(folders.database()));
      }
    }
    return new AnalyzedStatement.Command(
        command.operation(),
        withBases(command.inputs()),
        List.copyOf(outputs),
        command.columnNames(),
        effects -> {
          ShadowEffects held = new ShadowEffects(effects, folders, declared);
          command.action().accept(held);
          held.finish();
        });
  }

  private AnalyzedStatement redirect(AnalyzedStatement.Query query) {
    Set<Entity> outputs = new LinkedHashSet<>(query.outputs());
    List<Sink> sinks = new ArrayList<>();
    for (Sink sink : query.plan().sinks()) {
      Target target = sink.target();
      if (target instanceof Target.IntoTable into && into.mode() == Target.Mode.CREATE) {
        Table standIn = Objects.requireNonNull(declared.get(into.table().name()));
        target = new Target.IntoTable(standIn, Target.Mode.CREATE, List.of());
        outputs = new LinkedHashSet<>(List.of(Entity.of(standIn)));
      } else if (target instanceof Target.IntoDirectory directory) {
        target = redirect(directory);
        outputs.remove(Entity.directory(directory.location()));
        outputs.add(
            target instanceof Target.IntoTable into
                ? Entity.of(into.recorded())
                : Entity.directory(((Target.Stored) target).name()));
      }
      check(target);
      sinks.add(new Sink(target, sink.columns(), sink.input()));
    }
    return with(query, new QueryPlan(query.plan().shared(), sinks), List.copyOf(outputs));
  }

  /** Into the folder's keeper, unless a stand-in has written there already. */
  private Target redirect(Target.IntoDirectory directory) {
    String place = directory.location();
    String own = folders.resolve(place);
    if (!own.equals(place)
        && folders.keeper(place).filter(old -> old.storage().location().equals(own)).isEmpty()) {
      return new Target.IntoDirectory(own, directory.format(), directory.schema());
    }
    List<TableColumn> columns =
        directory.schema().stream()
            .map(field -> new TableColumn(field.name(), field.type(), null))
            .toList();
    Storage storage = new Storage(columns, directory.format(), "");
    Table keeper =
        preparations.needKeeper(place, "directory", storage, Inheritance.at(place).movedTo(place));
    return new Target.IntoTable(keeper, Target.Mode.OVERWRITE, List.of());
  }

  /** Tables are checked again by their layout, and any new kind of target is refused here. */
  private void check(Target target) {
    if (target instanceof Target.IntoTable into) {
      folders.checked(into.table());
    } else if (target instanceof Target.Changes changes) {
      folders.checked(changes.table());
    } else if (target instanceof Target.Stored stored && !folders.isOwn(stored.name())) {
      throw ShadowPolicy.refusal("writing to " + stored.name());
    }
  }

  private boolean isOwnFolder(Entity entity) {
    return entity.kind() == Entity.Kind.DIRECTORY && folders.isOwn(entity.name());
  }

  private AnalyzedStatement.Query with(
      AnalyzedStatement.Query query, QueryPlan plan, List<Entity> outputs) {
    return new AnalyzedStatement.Query(query.operation(), plan, withBases(query.inputs()), outputs);
  }

  /** What a stand-in inherits is locked like any table that is read. */
  private List<Entity> withBases(List<Entity> inputs) {
    Set<Entity> all = new LinkedHashSet<>(inputs);
    for (Table table : tables(inputs)) {
      Optional<Table> base = view.base(table);
      base.ifPresent(found -> all.add(Entity.of(found)));
      if (base.isEmpty() && view.inheritance(table).base() != null && table.view() == null) {
        String name = String.valueOf(view.inheritance(table).base());
        context
            .warnings()
            .merge(new Warning("production no longer has a table that the shadow reads", 1, name));
      }
    }
    return List.copyOf(all);
  }

  private void checkStartsNoProgram(AstNode tree, AnalyzedStatement statement) {
    List<AstNode> texts = new ArrayList<>(List.of(tree));
    for (Table table : tables(statement.inputs())) {
      Materialization stored = table.materialization();
      boolean rebuilt = stored != null && statement.outputs().contains(Entity.of(table));
      View query = (stored != null && rebuilt) ? stored.query() : table.view();
      if (query != null) {
        texts.add(Parser.parse(SourceText.of("view " + table.name(), query.text())));
      }
    }
    if (!context.settings().get(ShadowSettings.TRANSFORM)
        && texts.stream().anyMatch(text -> text.anyMatch(node -> node.is(AstKind.TOK_TRANSFORM)))) {
      throw ErrorCode.INVALID_STATEMENT.at(
          tree.position(),
          "a shadow run cannot hold TRANSFORM's program back; if it changes nothing, set "
              + ShadowSettings.TRANSFORM.key()
              + "=true");
    }
  }

  private static List<Table> tables(List<Entity> entities) {
    return entities.stream().flatMap(entity -> Stream.ofNullable(entity.table())).toList();
  }
}
