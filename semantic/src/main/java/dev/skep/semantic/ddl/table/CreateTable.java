package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.TransactionalRules;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** CREATE TABLE with a list of columns, or LIKE another table. */
public final class CreateTable implements SemanticAnalyzer {
  private static final String OPERATION = "CREATETABLE";

  /** LIKE copies no property but those that say how files are laid out. */
  private static final List<String> LAYOUT_PREFIXES =
      List.of(
          "avro.", "orc.", "parquet.", "serialization.", Table.BUCKETING_VERSION, DdlClauses.SKEW);

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    TableClauses clauses = new TableClauses(statement, context);
    if (clauses.alreadyExists()) {
      return Commands.nothing(OPERATION);
    }
    statement
        .find(AstKind.TOK_TABLEPARTCOLNAMES)
        .ifPresent(
            names -> {
              throw ErrorCode.INVALID_STATEMENT.at(
                  names.position(), "the partition columns need types");
            });
    Optional<Table> model =
        statement.find(AstKind.TOK_LIKETABLE).map(like -> context.table(like.child(0)));
    List<TableColumn> partitionColumns =
        statement.find(AstKind.TOK_TABLEPARTCOLS).map(DdlClauses::columns).orElse(List.of());
    Table table =
        model.isPresent()
            ? like(context.shown(model.get()), partitionColumns, clauses)
            : clauses.build(storage(statement, clauses), partitionColumns, Map.of());
    return new AnalyzedStatement.Command(
        OPERATION,
        model.stream().map(Entity::of).toList(),
        List.of(Entity.of(table)),
        List.of(),
        effects -> {
          if (!clauses.alreadyExists()) {
            effects.data(table).create();
          }
        });
  }

  private static Storage storage(AstNode statement, TableClauses clauses) {
    Optional<AstNode> file = statement.find(AstKind.TOK_LIKEFILE);
    if (file.isPresent()) {
      return likeFile(file.get(), clauses.context().settings());
    }
    return clauses.plainStorage(
        statement.find(AstKind.TOK_TABCOLLIST).map(DdlClauses::columns).orElse(List.of()));
  }

  private static Storage likeFile(AstNode clause, Settings settings) {
    String name = clause.child(0).name();
    StorageFormat format = FormatClauses.named(name, clause.position(), settings);
    String path = DdlClauses.location(clause.child(1), settings);
    LooseFiles loose = new LooseFiles(settings);
    FileEntry file =
        loose.dataFiles(path).stream()
            .findFirst()
            .orElseThrow(() -> ErrorCode.INVALID_PATH.at(clause.position(), path, "no such file"));
    String comment =
        "Inferred from " + Character.toUpperCase(name.charAt(0)) + name.substring(1) + " file.";

    List<TableColumn> columns =
        loose.schemaOf(file, format).stream()
            .map(
                field ->
                    new TableColumn(field.name().toLowerCase(Locale.ROOT), field.type(), comment))
            .toList();
    return new Storage(columns, format, "");
  }

  private static Table like(
      Table model, List<TableColumn> ownPartitionColumns, TableClauses clauses) {
    List<TableColumn> partitionColumns =
        ownPartitionColumns.isEmpty() ? model.partitionColumns() : ownPartitionColumns;
    if (model.kind() == Table.Kind.VIEW || IcebergRecord.is(model)) {
      return clauses.build(
          clauses.plainStorage(model.storage().columns()), partitionColumns, Map.of());
    }
    Map<String, String> layout = new TreeMap<>(model.properties());
    layout.keySet().removeIf(key -> LAYOUT_PREFIXES.stream().noneMatch(key::startsWith));
    AstNode statement = clauses.statement();
    if (model.isTransactional()
        && !statement.has(AstKind.KW_EXTERNAL)
        && !statement.has(AstKind.KW_TEMPORARY)) {
      layout.putAll(TransactionalRules.propertiesOf(model));
    }
    return clauses.build(model.storage(), partitionColumns, layout);
  }
}
