package dev.skep.semantic.ddl.transaction;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.transaction.CompactionStatus;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** SHOW COMPACTIONS, with its filters, ORDER BY and LIMIT. */
public final class ShowCompactions implements SemanticAnalyzer {
  private static final String UNKNOWN = " --- ";

  /** The last is spelled as in Hive, whose ORDER BY takes the right spelling. */
  private static final String COLUMNS =
      "compactionid,dbname,tabname,partname,type,state,workerhost,workerid,enqueuetime,starttime,"
          + "duration,hadoopjobid,errormessage,initiatorhost,initiatorid,poolname,txnid,nexttxnid,"
          + "committime,hightestwriteid";

  private static final String HEADINGS =
      "CompactionId,Database,Table,Partition,Type,State,Worker host,Worker,Enqueue Time,Start Time,"
          + "Duration(ms),HadoopJobId,Error message,Initiator host,Initiator,Pool name,TxnId,"
          + "Next TxnId,Commit Time,Highest WriteId";

  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    ShownScope scope = ShownScope.of(statement, context);
    Predicate<CompactionStatus> wanted =
        statement.children().stream()
            .map(ShowCompactions::filter)
            .reduce(
                each ->
                    scope.holds(each.table().database(), each.table().table(), each.partition()),
                Predicate::and);
    Comparator<List<@Nullable Object>> order = order(statement);
    List<Long> range =
        statement.find(AstKind.TOK_LIMIT).stream()
            .flatMap(limit -> limit.children().stream())
            .map(StoreCommands::number)
            .toList();
    return StoreCommands.table(
        context,
        "SHOW COMPACTIONS",
        COLUMNS,
        HEADINGS,
        store ->
            store.compactions().list().stream()
                .filter(wanted)
                .map(ShowCompactions::values)
                .sorted(order)
                .skip(range.size() == 2 ? range.get(0) : 0)
                .limit(range.isEmpty() ? Long.MAX_VALUE : range.get(range.size() - 1))
                .map(row -> row.stream().map(value -> Objects.toString(value, UNKNOWN)).toList()));
  }

  private static Predicate<CompactionStatus> filter(AstNode clause) {
    if (clause.is(AstKind.TOK_COMPACT_ID)) {
      long id = StoreCommands.number(clause.child(0));
      return each -> each.id() == id;
    }
    return switch (clause.kind()) {
      case TOK_COMPACT_POOL -> each -> text(clause).equals(pool(each));
      case TOK_COMPACTION_TYPE -> each -> text(clause).equalsIgnoreCase(each.kind());
      case TOK_COMPACTION_STATUS ->
          each -> text(clause).replace('_', ' ').equalsIgnoreCase(each.state());
      default -> each -> true;
    };
  }

  private static String text(AstNode clause) {
    return clause.child(0).stringValue();
  }

  private static String pool(CompactionStatus compaction) {
    return Objects.requireNonNullElse(compaction.pool(), "default");
  }

  private static Comparator<List<@Nullable Object>> order(AstNode statement) {
    List<String> names = List.of(COLUMNS.replace("hightest", "highest").split(","));
    Comparator<List<@Nullable Object>> order = Comparator.comparingInt(row -> 0);
    for (AstNode key :
        statement.find(AstKind.TOK_ORDERBY).map(AstNode::children).orElse(List.of())) {
      AstNode column = key.child(0).child(0);
      String name =
          (column.is(AstKind.TOK_TABLE_OR_COL) ? column.child(0).text() : column.stringValue())
              .toLowerCase(Locale.ROOT);
      int index = names.indexOf(name.replace("hightest", "highest"));
      if (index < 0) {
        throw ErrorCode.INVALID_STATEMENT.at(
            column.position(),
            "SHOW COMPACTIONS has no column '" + name + "'" + Suggestions.didYouMean(name, names));
      }
      Comparator<List<@Nullable Object>> ascending =
          (one, other) -> compare(one.get(index), other.get(index));
      order =
          order.thenComparing(
              key.is(AstKind.TOK_TABSORTCOLNAMEDESC) ? ascending.reversed() : ascending);
    }
    return order;
  }

  private static int compare(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null) {
      return Boolean.compare(one == null, other == null);
    }
    return one instanceof Long left && other instanceof Long right
        ? Long.compare(left, right)
        : one.toString().compareTo(other.toString());
  }

  private static List<@Nullable Object> values(CompactionStatus compaction) {
    Long started = compaction.started();
    Long ended = compaction.ended();
    return Arrays.<@Nullable Object>asList(
        compaction.id(),
        compaction.table().database(),
        compaction.table().table(),
        compaction.partition(),
        compaction.kind(),
        compaction.state(),
        host(compaction.worker()),
        thread(compaction.worker()),
        compaction.enqueued(),
        started,
        started == null || ended == null ? null : ended - started,
        compaction.hadoopJob(),
        compaction.error(),
        host(compaction.initiator()),
        thread(compaction.initiator()),
        pool(compaction),
        compaction.transaction(),
        compaction.nextTransaction(),
        compaction.committed(),
        compaction.highestWriteId());
  }

  private static @Nullable String host(@Nullable String id) {
    return id == null ? null : id.replaceFirst("-[^-]*$", "");
  }

  private static @Nullable String thread(@Nullable String id) {
    return id == null ? null : id.substring(id.lastIndexOf('-') + 1);
  }
}
