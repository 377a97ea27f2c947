package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.HiddenPartitions;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.query.ChangeAnalyzer;
import dev.skep.semantic.storage.SparkTable;
import java.util.Set;

/** ALTER TABLE and ALTER VIEW: finds the table and hands the change to its own class. */
public final class AlterTable implements SemanticAnalyzer {
  private static final Set<AstKind> MOVING_FILES =
      Set.of(
          AstKind.TOK_ALTERTABLE_RENAME,
          AstKind.TOK_ALTERTABLE_ADDPARTS,
          AstKind.TOK_ALTERTABLE_DROPPARTS,
          AstKind.TOK_ALTERTABLE_RENAMEPART);

  /** The others would make a materialized view differ from its query. */
  private static final Set<AstKind> KEEPING_ROWS =
      Set.of(
          AstKind.TOK_ALTERTABLE_RENAME,
          AstKind.TOK_ALTERTABLE_PROPERTIES,
          AstKind.TOK_ALTERTABLE_DROPPROPERTIES,
          AstKind.TOK_ALTERTABLE_OWNER,
          AstKind.TOK_ALTERTABLE_TOUCH,
          AstKind.TOK_ALTERTABLE_COMPACT,
          AstKind.TOK_ALTERTABLE_UPDATESTATS,
          AstKind.TOK_ALTERTABLE_UPDATECOLSTATS,
          AstKind.TOK_ALTERTABLE_ADDCONSTRAINT,
          AstKind.TOK_ALTERTABLE_DROPCONSTRAINT);

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    AstNode name = statement.child(0);
    Table table = context.table(name);
    boolean view = table.kind() == Table.Kind.VIEW;
    if (view != statement.is(AstKind.TOK_ALTERVIEW)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(),
          table.name() + (view ? " is a view; use ALTER VIEW" : " is a table; use ALTER TABLE"));
    }
    if (MOVING_FILES.contains(statement.child(1).kind())) {
      SparkTable.checkManageable(table);
    }
    if (!KEEPING_ROWS.contains(statement.child(1).kind())) {
      Materialization.refuseWrite(table, name.position());
    }
    if (statement.child(1).is(AstKind.TOK_ALTERTABLE_DROPPARTS) && HiddenPartitions.exist(table)) {
      return ChangeAnalyzer.deletePartitions(
          "ALTERTABLE_DROPPARTS", name, statement.child(1).all(AstKind.TOK_PARTSPEC), context);
    } else if (statement.child(1).is(AstKind.TOK_ALTERTABLE_COMPACT) && IcebergRecord.is(table)) {
      return Compact.atOnce(statement, table, context);
    }
    Alteration alteration =
        new Alteration(
            table, statement.child(1), PartitionSpec.in(statement, table, context), context);
    return switch (alteration.change().kind()) {
      case TOK_ALTERTABLE_RENAME, TOK_ALTERVIEW_RENAME -> RenameTable.analyze(alteration);
      case TOK_ALTERTABLE_PROPERTIES, TOK_ALTERVIEW_PROPERTIES -> AlterProperties.set(alteration);
      case TOK_ALTERTABLE_DROPPROPERTIES, TOK_ALTERVIEW_DROPPROPERTIES ->
          AlterProperties.unset(alteration);
      case TOK_ALTERTABLE_SKEWED -> AlterProperties.skew(alteration);
      case TOK_ALTERTABLE_OWNER -> AlterProperties.owner(alteration);
      case TOK_ALTERTABLE_TOUCH -> AlterProperties.touch(alteration);
      case TOK_ALTERTABLE_UPDATESTATS -> UpdateStatistics.ofRows(alteration);
      case TOK_ALTERTABLE_UPDATECOLSTATS -> UpdateStatistics.ofColumn(alteration);
      case TOK_ALTERTABLE_ADDCONSTRAINT -> AlterConstraints.add(alteration);
      case TOK_ALTERTABLE_DROPCONSTRAINT -> AlterConstraints.drop(alteration);
      case TOK_ALTERTABLE_ADDCOLS -> AlterColumns.add(alteration);
      case TOK_ALTERTABLE_REPLACECOLS -> AlterColumns.replace(alteration);
      case TOK_ALTERTABLE_UPDATECOLUMNS -> AlterColumns.update(alteration);
      case TOK_ALTERTABLE_PARTCOLTYPE -> AlterColumns.retypePartitionColumn(alteration);
      case TOK_ALTERTABLE_RENAMECOL -> ChangeColumn.analyze(alteration);
      case TOK_ALTERTABLE_SERIALIZER -> AlterStorage.serde(alteration);
      case TOK_ALTERTABLE_SETSERDEPROPERTIES, TOK_ALTERTABLE_UNSETSERDEPROPERTIES ->
          AlterStorage.serdeProperties(alteration);
      case TOK_ALTERTABLE_FILEFORMAT -> AlterStorage.fileFormat(alteration);
      case TOK_ALTERTABLE_LOCATION -> AlterStorage.location(alteration);
      case TOK_ALTERTABLE_CLUSTER_SORT -> AlterStorage.clustering(alteration);
      case TOK_ALTERTABLE_SETPARTSPEC -> AlterStorage.partitionSpec(alteration);
      case TOK_ALTERTABLE_BUCKETS -> AlterStorage.bucketCount(alteration);
      case TOK_ALTERTABLE_COMPACT -> Compact.analyze(alteration);
      case TOK_ALTERTABLE_MERGEFILES -> Concatenate.analyze(alteration);
      case TOK_ALTERTABLE_ADDPARTS, TOK_ALTERVIEW_ADDPARTS -> AddPartitions.analyze(alteration);
      case TOK_ALTERTABLE_DROPPARTS, TOK_ALTERVIEW_DROPPARTS -> DropPartitions.analyze(alteration);
      case TOK_ALTERTABLE_RENAMEPART -> RenamePartition.analyze(alteration);
      case TOK_ALTERTABLE_EXCHANGEPARTITION -> ExchangePartitions.analyze(alteration);
      case TOK_ALTERTABLE_CREATE_BRANCH -> AlterReferences.create(alteration, true);
      case TOK_ALTERTABLE_CREATE_TAG -> AlterReferences.create(alteration, false);
      case TOK_ALTERTABLE_DROP_BRANCH -> AlterReferences.drop(alteration, true);
      case TOK_ALTERTABLE_DROP_TAG -> AlterReferences.drop(alteration, false);
      case TOK_ALTERTABLE_RENAME_BRANCH -> AlterReferences.renameBranch(alteration);
      case TOK_ALTERTABLE_REPLACE_SNAPSHOTREF -> AlterReferences.replace(alteration);
      case TOK_ALTERTABLE_EXECUTE -> ExecuteProcedure.analyze(alteration);
      case TOK_ALTERTABLE_CONVERT -> ConvertTable.analyze(alteration);
      default -> throw ErrorCode.UNSUPPORTED.at(alteration.position(), "this kind of ALTER");
    };
  }
}
