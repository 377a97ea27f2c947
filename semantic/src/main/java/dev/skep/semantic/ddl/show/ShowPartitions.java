package dev.skep.semantic.ddl.show;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.clause.DdlSettings;
import dev.skep.semantic.ddl.clause.PartitionFilter;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.query.Scalars;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** SHOW PARTITIONS, with WHERE, ORDER BY and LIMIT over the partition columns. */
public final class ShowPartitions implements SemanticAnalyzer {
  @Override
  public AnalyzedStatement analyze(AstNode statement, AnalysisContext context) {
    Table table = context.table(statement.child(0));
    if (!table.isPartitioned()) {
      return ofLayout(statement, table);
    }
    PartitionSpec spec = PartitionSpec.in(statement, table, context);
    Predicate<List<String>> condition =
        statement
            .find(AstKind.TOK_WHERE)
            .map(where -> condition(where.child(0), table, context))
            .<Predicate<List<String>>>map(
                test -> values -> test.apply(values).equals(Optional.of(true)))
            .orElse(values -> true);
    Comparator<List<String>> order = order(statement, table, context);
    boolean decoded = context.settings().get(DdlSettings.DECODE_PARTITION_NAMES);
    return Commands.listing(
        "SHOWPARTITIONS",
        List.of(Entity.of(table)),
        "partition",
        () ->
            limited(
                    statement,
                    context.catalog().partitionValues(table).stream()
                        .filter(condition.and(spec::matches))
                        .sorted(order))
                .map(values -> PartitionNames.of(table, values))
                .map(name -> decoded ? PartitionNames.unescape(name) : name));
  }

  /** The catalog has no partitions, but the table's layout may have its own. */
  private static AnalyzedStatement ofLayout(AstNode statement, Table table) {
    return new AnalyzedStatement.Command(
        "SHOWPARTITIONS",
        List.of(Entity.of(table)),
        List.of(),
        List.of("partition"),
        effects -> {
          Optional<List<String>> names = effects.data(table).partitionNames();
          if (names.isEmpty()) {
            throw ErrorCode.INVALID_STATEMENT.at(
                statement.child(0).position(), table.name() + " is not a partitioned table");
          } else if (statement.size() > 1 && !statement.child(1).is(AstKind.TOK_LIMIT)) {
            throw ErrorCode.UNSUPPORTED.at(
                statement.child(1).position(),
                "this clause for an Iceberg table (select from " + table.name() + ".partitions)");
          }
          limited(statement, names.get().stream()).forEach(name -> effects.print(List.of(name)));
        });
  }

  private static <T> Stream<T> limited(AstNode statement, Stream<T> partitions) {
    List<Long> range =
        statement.find(AstKind.TOK_LIMIT).stream()
            .flatMap(limit -> limit.children().stream())
            .map(number -> new BigDecimal(number.text()).longValue())
            .toList();
    return partitions
        .skip(range.size() == 2 ? range.get(0) : 0)
        .limit(range.isEmpty() ? Long.MAX_VALUE : range.get(range.size() - 1));
  }

  private static Comparator<List<String>> order(
      AstNode statement, Table table, AnalysisContext context) {
    Comparator<List<String>> order = Comparator.comparingInt(partition -> 0);
    for (AstNode key :
        statement.find(AstKind.TOK_ORDERBY).map(AstNode::children).orElse(List.of())) {
      Function<List<String>, Optional<Object>> value =
          bind(key.child(0).child(0), false, table, context);
      Comparator<Object> values = Values::compare;
      Comparator<Object> directed =
          key.is(AstKind.TOK_TABSORTCOLNAMEDESC) ? values.reversed() : values;
      boolean nullsFirst = key.child(0).is(AstKind.TOK_NULLS_FIRST);
      order =
          order
              .thenComparing(partition -> value.apply(partition).isPresent() == nullsFirst)
              .thenComparing(partition -> value.apply(partition).orElse(0), directed);
    }
    return order;
  }

  private static Function<List<String>, Optional<Object>> condition(
      AstNode where, Table table, AnalysisContext context) {
    boolean inMetastore = isPlainFilter(where);
    return bind(
        where.transformUp(node -> defaultAsNull(node, inMetastore, table)),
        inMetastore,
        table,
        context);
  }

  /**
   * Whether Hive's metastore would test this itself: columns against constants, with AND and OR.
   */
  private static boolean isPlainFilter(AstNode node) {
    if (node.is(AstKind.KW_AND) || node.is(AstKind.KW_OR)) {
      return node.children().stream().allMatch(ShowPartitions::isPlainFilter);
    }
    return !node.anyMatch(
        part ->
            part.is(AstKind.KW_NOT)
                || (Calls.isCall(part)
                    && !Calls.isCallOf(part, "in")
                    && !Calls.isCallOf(part, "between")));
  }

  /**
   * An expression as a function of a partition's values; empty for NULL.
   *
   * @param inMetastore whether the default partition of a column of text is its name, and not NULL
   */
  private static Function<List<String>, Optional<Object>> bind(
      AstNode syntax, boolean inMetastore, Table table, AnalysisContext context) {
    List<Column> columns =
        table.partitionColumns().stream()
            .map(each -> Column.fresh(each.name(), each.type()))
            .toList();
    Expression expression = Scalars.over(syntax, columns, context);
    Evaluator evaluator = new Evaluator(context.settings(), context.warnings());
    return values -> {
      Map<Column, Object> row = new HashMap<>();
      for (int i = 0; i < columns.size(); i++) {
        DataType type = columns.get(i).type();
        row.put(
            columns.get(i),
            inMetastore
                ? PartitionFilter.compared(values.get(i), type, context.settings())
                : PartitionFilter.typed(values.get(i), type, context.settings()));
      }
      return Optional.ofNullable(evaluator.evaluate(expression, row));
    };
  }

  /** Where the default partition is NULL, comparing with its name tests for NULL. */
  private static AstNode defaultAsNull(AstNode node, boolean inMetastore, Table table) {
    if (!node.is(AstKind.EQUAL) && !node.is(AstKind.NOTEQUAL)) {
      return node;
    }
    int name = node.child(0).stringValue().equals(Partition.NULL_VALUE) ? 0 : 1;
    AstNode other = node.child(1 - name);
    boolean isText =
        other.is(AstKind.TOK_TABLE_OR_COL)
            && table.partitionColumns().stream()
                .anyMatch(
                    column ->
                        column.name().equals(other.last().name()) && column.type().isCharacter());
    if (node.child(name).stringValue().equals(Partition.NULL_VALUE) && !(inMetastore && isText)) {
      AstNode test =
          new AstNode(
              AstKind.Identifier,
              node.is(AstKind.EQUAL) ? "isnull" : "isnotnull",
              List.of(),
              node.position());
      return AstNode.of(AstKind.TOK_FUNCTION, node.position(), test, other);
    }
    return node;
  }
}
