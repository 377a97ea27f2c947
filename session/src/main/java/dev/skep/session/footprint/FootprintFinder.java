package dev.skep.session.footprint;

import dev.skep.compiler.optimizer.Optimizer;
import dev.skep.compiler.optimizer.analysis.Trees;
import dev.skep.compiler.optimizer.prune.PartitionCondition;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.PlanSubquery;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.Target;
import dev.skep.semantic.plan.Transform;
import dev.skep.session.footprint.DataAccess.Kind;
import dev.skep.session.footprint.DataAccess.Part;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works out the footprint of one analyzed statement. It locks nothing and reads no data. */
public final class FootprintFinder {
  /** They see or end other statements' transactions, or go by files that describe a table. */
  private static final Set<String> UNKNOWN_OPERATIONS =
      Set.of(
          "ABORT TRANSACTIONS",
          "ABORT COMPACTIONS",
          "IMPORT",
          "SHOWLOCKS",
          "SHOW COMPACTIONS",
          "SHOW TRANSACTIONS");

  private final Catalog catalog;
  private final Settings settings;
  private final List<DataAccess> accesses = new ArrayList<>();

  private FootprintFinder(Catalog catalog, Settings settings) {
    this.catalog = catalog;
    this.settings = settings;
  }

  /**
   * @param settings those of the analysis
   */
  public static Footprint find(
      AstNode tree,
      AnalyzedStatement statement,
      FunctionUse functions,
      Catalog catalog,
      Settings settings) {
    if (functions.hasUnknownEffects(settings) || hasUnknownEffects(statement)) {
      return Footprint.UNKNOWN;
    }
    FootprintFinder finder = new FootprintFinder(catalog, settings);
    finder.add(tree, statement);
    return new Footprint(false, finder.accesses);
  }

  private static boolean hasUnknownEffects(AnalyzedStatement statement) {
    if (statement instanceof AnalyzedStatement.Explain explain) {
      return explain.options().contains("ANALYZE") && hasUnknownEffects(explain.statement());
    } else if (statement instanceof AnalyzedStatement.Query query) {
      return Trees.of(query.plan()).stream().anyMatch(FootprintFinder::runsScript);
    }
    return UNKNOWN_OPERATIONS.contains(statement.operation())
        || statement.outputs().stream()
            .anyMatch(output -> output.table() == null && output.kind() != Entity.Kind.DIRECTORY);
  }

  private static boolean runsScript(Operator tree) {
    Predicate<Expression> inSubquery =
        expression -> expression instanceof PlanSubquery subquery && runsScript(subquery.plan());
    return tree.anyMatch(
        node ->
            node instanceof Transform
                || node.expressions().stream().anyMatch(each -> each.anyMatch(inSubquery)));
  }

  private void add(AstNode tree, AnalyzedStatement statement) {
    if (statement instanceof AnalyzedStatement.Query query) {
      Map<TableName, Predicate<List<String>>> filters = partitionFilters(query);
      for (Entity input : query.inputs()) {
        Table table = input.table();
        Predicate<List<String>> filter = table == null ? null : filters.get(table.name());
        accesses.add(
            table == null || filter == null
                ? whole(table == null ? Kind.WRITE : Kind.READ, input)
                : part(Kind.READ, table, List.of(), filter));
      }
      query.targets().forEach(target -> accesses.add(write(target)));
      return;
    }
    // IF EXISTS and IF NOT EXISTS may leave a command without inputs and outputs.
    tree.forEach(this::lookUp);
    boolean explains = statement instanceof AnalyzedStatement.Explain;
    for (Entity input : statement.inputs()) {
      if (input.table() != null) {
        addOfCommand(Kind.READ, input, tree, statement);
      } else if (input.kind() == Entity.Kind.DIRECTORY) {
        // LOAD moves the files away.
        accesses.add(whole(Kind.WRITE, input));
      }
    }
    statement
        .outputs()
        .forEach(
            output -> addOfCommand(explains ? Kind.READ : Kind.DEFINE, output, tree, statement));
  }

  private void addOfCommand(Kind kind, Entity entity, AstNode tree, AnalyzedStatement command) {
    Table table = entity.table();
    List<List<String>> named =
        table == null ? List.of() : NamedPartitions.of(command.operation(), tree, table, settings);
    if (table == null || named.isEmpty()) {
      accesses.add(whole(kind, entity));
    } else {
      named.forEach(own -> accesses.add(part(kind, table, own, values -> beginAlike(own, values))));
    }
  }

  private void lookUp(AstNode node) {
    if (node.is(AstKind.TOK_TABNAME) && node.size() <= 2) {
      String name = AnalysisContext.tableName(node, FunctionSettings.database(settings)).toString();
      accesses.add(new DataAccess(Kind.LOOK_UP, name, null, Places.NONE, null));
    }
  }

  private DataAccess write(Target.Stored target) {
    if (target instanceof Target.Changes changes) {
      return whole(Kind.WRITE, Entity.of(changes.recorded()));
    } else if (!(target instanceof Target.IntoTable into)) {
      return whole(Kind.WRITE, Entity.directory(target.name()));
    } else if (into.mode() == Target.Mode.CREATE || into.recorded().materialization() != null) {
      return whole(Kind.DEFINE, Entity.of(into.recorded()));
    } else if (into.staticValues().isEmpty()) {
      return whole(Kind.WRITE, Entity.of(into.recorded()));
    } else {
      List<String> own = into.staticValues();
      return part(Kind.WRITE, into.recorded(), own, values -> beginAlike(own, values));
    }
  }

  private static boolean beginAlike(List<String> a, List<String> b) {
    int common = Math.min(a.size(), b.size());
    return a.subList(0, common).equals(b.subList(0, common));
  }

  private DataAccess whole(Kind kind, Entity entity) {
    Table table = entity.table();
    if (table == null) {
      return new DataAccess(kind, entity.name(), null, Places.of(Stream.of(entity.name())), null);
    }
    List<Partition> all =
        table.isPartitioned() ? catalog.partitions(table, values -> true) : List.of();
    return new DataAccess(kind, table.name().toString(), table, places(table, all), null);
  }

  private DataAccess part(
      Kind kind, Table table, List<String> leading, Predicate<List<String>> admits) {
    List<Partition> chosen =
        leading.size() == table.partitionColumns().size()
            ? catalog.findPartitions(table, List.of(leading))
            : catalog.partitions(table, admits);
    Stream<String> toBeMade =
        leading.isEmpty()
            ? Stream.empty()
            : Stream.of(PartitionNames.newPartition(table, leading).storage().location());
    Part part = new Part(leading, admits, Places.of(Stream.concat(toBeMade, locations(chosen))));
    return new DataAccess(kind, table.name().toString(), table, places(table, chosen), part);
  }

  private static Places places(Table table, List<Partition> partitions) {
    String root = table.storage().location();
    return Places.of(
        Stream.concat(
            Stream.of(root),
            locations(partitions).filter(location -> !Locations.isWithin(location, root))));
  }

  private static Stream<String> locations(List<Partition> partitions) {
    return partitions.stream().map(partition -> partition.storage().location());
  }

  /** The filters and not the partitions that they choose, since others may be made meanwhile. */
  private Map<TableName, Predicate<List<String>>> partitionFilters(AnalyzedStatement.Query query) {
    Map<TableName, Predicate<List<String>>> filters = new HashMap<>();
    if (query.inputs().stream()
        .anyMatch(input -> input.table() != null && input.table().isPartitioned())) {
      QueryPlan plan = Optimizer.pushFilters(query.plan(), settings);
      Trees.of(plan).forEach(tree -> addFilters(tree, Literal.TRUE, filters));
    }
    return filters;
  }

  private void addFilters(
      Operator node, Expression above, Map<TableName, Predicate<List<String>>> filters) {
    if (node instanceof Scan scan && scan.table().isPartitioned()) {
      filters.merge(scan.table().name(), admitting(above, scan), Predicate::or);
    }
    Expression own = node instanceof Filter filter ? filter.condition() : Literal.TRUE;
    node.children().forEach(child -> addFilters(child, own, filters));
  }

  private Predicate<List<String>> admitting(Expression condition, Scan scan) {
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    Evaluator evaluator = new Evaluator(settings, new Warnings(false));
    Map<Integer, PartitionCondition> byLength = new HashMap<>();
    int columns = scan.table().partitionColumns().size();
    return values -> {
      // Footprints are compared on any thread, and an evaluator keeps its functions' states.
      synchronized (byLength) {
        return values.size() > columns
            || byLength
                .computeIfAbsent(
                    values.size(),
                    length -> new PartitionCondition(condition, scan, length, evaluator))
                .keeps(Partition.box(scan.table(), values, zone));
      }
    };
  }
}
