package dev.skep.semantic.analyzer;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.plan.ScanFilter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PARTITION clauses on a table that has no partition columns, and divides its files by functions of
 * its data columns. The clauses name those columns, in any order.
 */
public record HiddenPartitions(Table table, Settings settings) {
  public static boolean exist(Table table) {
    return !IcebergRecord.partitioning(table).isEmpty();
  }

  /** The columns that the clause among a node's children gives values; none for other tables. */
  public Map<TableColumn, Literal> valuesIn(AstNode owner) {
    Map<TableColumn, Literal> values = new LinkedHashMap<>();
    Set<TableColumn> named = new HashSet<>();
    for (AstNode clause : exist(table) ? owner.all(AstKind.TOK_PARTSPEC) : List.<AstNode>of()) {
      for (AstNode item : clause.children()) {
        TableColumn column = column(item.child(0));
        if (!named.add(column)) {
          throw ErrorCode.DUPLICATE_COLUMN.at(item.position(), column.name());
        } else if (item.size() > 1) {
          values.put(column, value(item.last(), column));
        }
      }
    }
    return values;
  }

  /** Whether all rows of a partition have the same value in each of the columns. */
  private boolean areConstant(Set<TableColumn> columns) {
    return columns.stream()
        .map(column -> PartitionTransform.identity(column.name()))
        .allMatch(IcebergRecord.partitioning(table)::contains);
  }

  /** The rows of the one partition that has these values; null if they do not name just one. */
  public @Nullable ScanFilter onePartition(Map<TableColumn, Literal> values) {
    boolean complete = exist(table) && values.size() == IcebergRecord.partitioning(table).size();
    return complete && areConstant(values.keySet()) ? rowsWith(values) : null;
  }

  public ScanFilter rowsWith(Map<TableColumn, Literal> values) {
    List<TableColumn> columns = table.storage().columns();
    List<ScanFilter> tests = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Literal literal = values.get(columns.get(i));
      if (literal != null) {
        tests.add(
            literal.value() == null
                ? new ScanFilter.IsMissing(i)
                : new ScanFilter.Compares(i, Comparison.Kind.EQUAL, literal.value()));
      }
    }
    return new ScanFilter.AllOf(tests);
  }

  /** True of the rows that pass all the tests of any of the clauses. */
  public Expression condition(List<AstNode> clauses, List<Column> row) {
    return Expressions.or(
        clauses.stream()
            .map(clause -> clause.children().stream().map(item -> test(item, row)).toList())
            .map(Expressions::and)
            .toList());
  }

  private Expression test(AstNode item, List<Column> row) {
    TableColumn declared = column(item.child(0));
    if (item.size() == 1) {
      return Literal.TRUE;
    }
    Column column = row.get(table.storage().columns().indexOf(declared));
    Comparison.Kind kind =
        switch (item.size() == 2 ? AstKind.EQUAL : item.child(1).kind()) {
          case EQUAL -> Comparison.Kind.EQUAL;
          case NOTEQUAL -> Comparison.Kind.NOT_EQUAL;
          case LESSTHAN -> Comparison.Kind.LESS;
          case LESSTHANOREQUALTO -> Comparison.Kind.LESS_OR_EQUAL;
          case GREATERTHAN -> Comparison.Kind.GREATER;
          case GREATERTHANOREQUALTO -> Comparison.Kind.GREATER_OR_EQUAL;
          default -> throw ErrorCode.UNSUPPORTED.at(item.position(), "LIKE here (use DELETE)");
        };
    Literal value = value(item.last(), declared);
    if (value.value() != null) {
      return new Comparison(kind, column, value);
    }
    return switch (kind) {
      case EQUAL -> new IsNull(column);
      case NOT_EQUAL -> new Not(new IsNull(column));
      default ->
          throw ErrorCode.INVALID_STATEMENT.at(
              item.position(), "only = and != can compare with the default partition");
    };
  }

  private TableColumn column(AstNode name) {
    List<String> sources =
        IcebergRecord.partitioning(table).stream().map(PartitionTransform::column).toList();
    return table.storage().columns().stream()
        .filter(column -> column.name().equals(name.name()) && sources.contains(column.name()))
        .findFirst()
        .orElseThrow(
            () ->
                ErrorCode.INVALID_STATEMENT.at(
                    name.position(),
                    "%s is not partitioned by '%s'%s"
                        .formatted(
                            table.name(),
                            name.name(),
                            Suggestions.didYouMean(name.name(), sources))));
  }

  /** The name of Hive's default partition stands for NULL. */
  private Literal value(AstNode literal, TableColumn column) {
    String text = PartitionSpec.text(literal, settings);
    if (text.equals(settings.get(PartitionSettings.DEFAULT_NAME))) {
      return Literal.nullOf(column.type());
    }
    Object value =
        ValueText.parse(Text.of(text), column.type(), settings.get(CoreSettings.TIME_ZONE));
    if (value == null) {
      throw ErrorCode.TYPE_MISMATCH.at(
          literal.position(),
          "'%s' is no value of the column %s, whose type is %s"
              .formatted(text, column.name(), column.type()));
    }
    return new Literal(value, column.type());
  }
}
