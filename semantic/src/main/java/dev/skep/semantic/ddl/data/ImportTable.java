package dev.skep.semantic.ddl.data;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.scan.AllowedFormats;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableExport;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.DdlClauses;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * IMPORT. It makes the exported table, or fills one that is like it and lacks the rows. The files
 * are copied, except that an EXTERNAL table without LOCATION reads them where they are.
 */
public final class ImportTable implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    AstNode literal = statement.child(0);
    String folder = DdlClauses.location(literal, context.settings());
    String metadata = Locations.child(folder, TableExport.METADATA);
    TableExport export =
        TableExport.codec()
            .decode(
                new LooseFiles(context.settings()).text(metadata, literal.position()), metadata);
    ExportTable.checkExchangeable(export.table(), literal.position());
    checkAllowed(export, context.settings());
    Optional<AstNode> named = statement.find(AstKind.TOK_TAB);
    TableName name =
        named
            .map(table -> context.tableName(table.child(0)))
            .orElse(new TableName(context.currentDatabase(), export.table().name().table()));
    Position position = named.orElse(literal).position();
    context.catalog().database(name.database(), position);
    ImportedTable imported =
        new ImportedTable(
            export.table(),
            folder,
            statement.has(AstKind.KW_EXTERNAL),
            statement
                .find(AstKind.TOK_TABLELOCATION)
                .map(clause -> DdlClauses.location(clause.child(0), context.settings()))
                .orElse(null),
            position,
            context);
    Optional<Table> existing = context.catalog().findTable(name);
    existing.ifPresent(imported::checkFits);
    Table table = existing.orElseGet(() -> imported.define(name));
    PartitionSpec spec =
        PartitionSpec.parse(
            named.flatMap(clause -> clause.find(AstKind.TOK_PARTSPEC)).orElse(null),
            table,
            context);
    List<Partition> partitions =
        export.partitions().stream().filter(each -> spec.matches(each.values())).toList();
    if (partitions.isEmpty() && !spec.isAbsent()) {
      throw ErrorCode.INVALID_PATH.at(position, folder, "the export has no such partition");
    }
    return new AnalyzedStatement.Command(
        "IMPORT",
        Stream.concat(Stream.of(Entity.directory(folder)), existing.stream().map(Entity::of))
            .toList(),
        List.of(Entity.of(table)),
        List.of(),
        effects -> {
          if (existing.isEmpty()) {
            context.catalog().database(name.database(), position);
            if (context.catalog().findTable(name).isPresent()) {
              throw ErrorCode.ALREADY_EXISTS.at(position, "Table " + name);
            }
            effects.data(table).create();
          } else if (!partitions.isEmpty()) {
            checkNew(table, partitions, position, context);
          }
          imported.fill(table, partitions, effects);
        });
  }

  /** Anybody may have written the export, so it counts as the user's own DDL. */
  private static void checkAllowed(TableExport export, Settings settings) {
    AllowedFormats allowed = new AllowedFormats(settings);
    allowed.checkProperties(export.table().properties());
    Stream.concat(
            Stream.of(export.table().storage()),
            export.partitions().stream().map(Partition::storage))
        .map(Storage::format)
        .forEach(
            format -> {
              allowed.checkClasses(format);
              allowed.checkProperties(format.properties());
            });
  }

  private static void checkNew(
      Table table, List<Partition> partitions, Position position, AnalysisContext context) {
    List<Partition> taken =
        context
            .catalog()
            .findPartitions(table, partitions.stream().map(Partition::values).toList());
    if (!taken.isEmpty()) {
      throw ErrorCode.ALREADY_EXISTS.at(
          position,
          "Partition " + table.name() + "/" + PartitionNames.of(table, taken.get(0).values()));
    }
  }
}
