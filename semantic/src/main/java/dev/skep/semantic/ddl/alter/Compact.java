package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.HiddenPartitions;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.plan.ScanFilter;
import dev.skep.semantic.transaction.CompactionKind;
import dev.skep.semantic.transaction.CompactionRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** ALTER TABLE ... COMPACT. Without a PARTITION clause it means every partition. */
final class Compact {
  private Compact() {}

  static AnalyzedStatement analyze(Alteration alter) {
    if (!alter.table().isTransactional()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          alter.position(),
          "COMPACT needs a transactional or Iceberg table, and %s is neither; CONCATENATE merges its small files"
              .formatted(alter.table().name()));
    }
    AstNode change = alter.change();
    CompactionKind kind = kind(change.child(0));
    for (AstNode clause : change.from(1)) {
      if (clause.is(AstKind.TOK_ALTERTABLE_BUCKETS)) {
        throw ErrorCode.UNSUPPORTED.at(clause.position(), "a compaction into other buckets");
      }
    }
    return of(
        alter,
        new CompactionRequest(
            kind,
            change.has(AstKind.TOK_BLOCKING),
            change
                .find(AstKind.TOK_COMPACT_POOL)
                .map(pool -> pool.child(0).stringValue())
                .orElse(null),
            FormatClauses.propertiesIn(change, alter.settings())));
  }

  /** An Iceberg table has no queue, so it is compacted with or without AND WAIT. */
  static AnalyzedStatement atOnce(AstNode statement, Table table, AnalysisContext context) {
    AstNode change = statement.child(1);
    for (AstNode clause : change.from(1)) {
      if (!clause.is(AstKind.TOK_BLOCKING) && !clause.is(AstKind.TOK_COMPACT_POOL)) {
        throw ErrorCode.UNSUPPORTED.at(clause.position(), "this clause for an Iceberg table");
      }
    }
    HiddenPartitions partitions = new HiddenPartitions(table, context.settings());
    if (!HiddenPartitions.exist(table)) {
      PartitionSpec unused = PartitionSpec.in(statement, table, context); // Refuses any clause.
    }
    ScanFilter chosen = partitions.rowsWith(partitions.valuesIn(statement));
    CompactionKind kind = kind(change.child(0));
    return Commands.altering(
        CompactionRequest.OPERATION, table, effects -> effects.data(table).compact(kind, chosen));
  }

  /** What CONCATENATE means for a transactional table, as in Hive. */
  static AnalyzedStatement majorAtOnce(Alteration alter) {
    return of(alter, new CompactionRequest(CompactionKind.MAJOR, true, null, Map.of()));
  }

  private static AnalyzedStatement of(Alteration alter, CompactionRequest request) {
    return alter.run(
        CompactionRequest.OPERATION,
        effects -> {
          List<Partition> partitions =
              alter.table().isPartitioned() ? alter.spec().partitions(alter.catalog()) : List.of();
          effects.compact(alter.table(), partitions, request);
        });
  }

  private static CompactionKind kind(AstNode word) {
    return switch (word.stringValue().toLowerCase(Locale.ROOT)) {
      case "minor" -> CompactionKind.MINOR;
      case "major" -> CompactionKind.MAJOR;
      case "rebalance" ->
          throw ErrorCode.UNSUPPORTED.at(word.position(), "a 'rebalance' compaction");
      default ->
          throw ErrorCode.INVALID_STATEMENT.at(
              word.position(), "a compaction is 'minor' or 'major'");
    };
  }
}
