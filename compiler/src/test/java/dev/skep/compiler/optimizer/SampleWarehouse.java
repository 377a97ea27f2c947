package dev.skep.compiler.optimizer;

import dev.skep.compiler.optimizer.rule.OptimizerSettings;
import dev.skep.compiler.statistics.FileSummaries;
import dev.skep.compiler.statistics.TableFiles;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.Database;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.embedded.SqliteCatalog;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.plan.QueryPlan;
import dev.skep.semantic.statement.SemanticAnalyzerFactory;
import dev.skep.tables.warehouse.TableLayouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.rules.TemporaryFolder;

/**
 * Small tables t, u and v, a partitioned and an Iceberg one, and a star around sales, for planning
 * queries.
 */
public final class SampleWarehouse extends TemporaryFolder {
  private static final Settings CHECKED =
      Settings.EMPTY.with(OptimizerSettings.CHECK_PLANS.key(), "true");
  private static final StorageFormat TEXT =
      new StorageFormat(
          "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
          "org.apache.hadoop.mapred.TextInputFormat",
          "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
          Map.of("field.delim", ","));

  private static final StorageFormat PARQUET =
      new StorageFormat(
          "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
          "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
          "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat",
          Map.of());

  private final FileSummaries summaries = new FileSummaries();
  private Catalog catalog;

  @Override
  protected void before() throws Throwable {
    super.before();
    catalog = SqliteCatalog.inMemory(getRoot().getPath());
    for (String name : List.of("t", "u", "v")) {
      table(name, "a:int,b:int,s:string", 100, i -> i + "," + i % 10 + ",s" + i % 3);
    }
    table(
        "sales",
        "item:int,shop:int,day:int,amount:int",
        120_000,
        i -> i * 7 % 2_000 + "," + i % 21 + "," + i / 400 + "," + i % 97);
    table("items", "id:int,kind:int,name:string", 2_000, i -> i + "," + i % 100 + ",item" + i);
    table("shops", "id:int,city:string", 21, i -> i + ",city" + i % 7);
    table("days", "id:int,season:int", 300, i -> i + "," + i / 75);
    declare("columnar", new Storage(columns("a:int,b:int"), PARQUET, newFolder().toString()));
    Table lake =
        declare("lake", new Storage(columns("a:int,b:int"), PARQUET, newFolder().toString()));
    catalog.apply(
        List.of(new CatalogChange.PutTable(IcebergRecord.define(lake, List.of(), "parquet"))));
    partitioned(
        "parted",
        List.of(List.of("1", "x"), List.of("2", "x"), List.of("3", "y"), List.of("10", "7")));
  }

  @Override
  protected void after() {
    catalog.close();
    super.after();
  }

  public TableFiles files() {
    return new TableFiles(new TableLayouts(catalog, CHECKED), CHECKED, summaries);
  }

  public Planned plan(String sql) {
    return plan(sql, CHECKED);
  }

  Planned planWithout(String rules, String sql) {
    return plan(sql, CHECKED.with(OptimizerSettings.DISABLED_RULES.key(), rules));
  }

  Planned plan(String sql, Settings settings) {
    Warnings warnings = new Warnings(false);
    AnalysisContext context =
        new AnalysisContext(
            catalog,
            new TableLayouts(catalog, settings),
            settings,
            Database.DEFAULT,
            FunctionRegistry.builtIn(),
            Map.of(),
            warnings);
    AstNode tree = Parser.parse(SourceText.of("test", sql), settings);
    AnalyzedStatement statement = SemanticAnalyzerFactory.analyzerFor(tree).analyze(tree, context);
    return optimize(((AnalyzedStatement.Query) statement).plan(), settings);
  }

  /** Optimizes once more, to see a rule decline that also tidies what the analyzer leaves. */
  Planned again(Planned planned) {
    return optimize(planned.plan(), CHECKED);
  }

  private Planned optimize(QueryPlan plan, Settings settings) {
    Optimizer optimizer = new Optimizer(files(), settings, new Warnings(false));
    return new Planned(optimizer.optimize(plan), optimizer.firedRules());
  }

  Table table(String name, String columns, int rows, IntFunction<String> row) throws IOException {
    Path folder = newFolder(name).toPath();
    Files.write(folder.resolve("data"), IntStream.range(0, rows).mapToObj(row).toList());
    return declare(name, new Storage(columns(columns), TEXT, folder.toString()));
  }

  private Table declare(String name, Storage storage) {
    Table table =
        new Table(
            new TableName(Database.DEFAULT, name),
            Table.Kind.EXTERNAL,
            storage,
            List.of(),
            Map.of(),
            null);
    catalog.apply(List.of(new CatalogChange.PutTable(table)));
    return table;
  }

  /** A table of one column a, partitioned by an int p and a string q. */
  void partitioned(String name, List<List<String>> values) throws IOException {
    Table table =
        table(name, "a:int", 1_000, String::valueOf)
            .withPartitionColumns(columns("p:int,q:string"));
    List<Partition> partitions =
        values.stream().map(each -> new Partition(each, table.storage(), Map.of())).toList();
    catalog.apply(
        List.of(
            new CatalogChange.PutTable(table),
            new CatalogChange.PutPartitions(table.name(), partitions)));
  }

  private static List<TableColumn> columns(String declared) {
    return Stream.of(declared.split(","))
        .map(each -> each.split(":"))
        .map(parts -> new TableColumn(parts[0], Parser.parseType(parts[1]), null))
        .toList();
  }
}
