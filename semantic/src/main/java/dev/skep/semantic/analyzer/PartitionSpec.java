package dev.skep.semantic.analyzer;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.PartitionValues;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A PARTITION clause, checked against its table. It may leave out columns, or only their values.
 */
public final class PartitionSpec {
  private final Table table;
  private final Settings settings;
  private final @Nullable Position position;
  private final List<String> named = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();

  private PartitionSpec(Table table, Settings settings, @Nullable Position position) {
    this.table = table;
    this.settings = settings;
    this.position = position;
  }

  /**
   * @param clause a TOK_PARTSPEC, or null for none
   */
  public static PartitionSpec parse(
      @Nullable AstNode clause, Table table, AnalysisContext context) {
    PartitionSpec spec =
        new PartitionSpec(table, context.settings(), clause == null ? null : clause.position());
    for (AstNode item : clause == null ? List.<AstNode>of() : clause.children()) {
      TableColumn column = column(item.child(0), table);
      if (spec.named.contains(column.name())) {
        throw ErrorCode.DUPLICATE_COLUMN.at(item.position(), column.name());
      }
      spec.named.add(column.name());
      if (item.size() > 1) {
        spec.values.put(column.name(), value(item.last(), column, context.settings()));
      }
    }
    return spec;
  }

  /** Names one partition, or with no values a table that has none. */
  public static PartitionSpec of(Table table, List<String> values, Settings settings) {
    PartitionSpec spec = new PartitionSpec(table, settings, null);
    spec.named.addAll(table.partitionColumnNames());
    for (int i = 0; i < values.size(); i++) {
      spec.values.put(spec.named.get(i), values.get(i));
    }
    return spec;
  }

  /** The clause among a node's children, which may have none. */
  public static PartitionSpec in(AstNode owner, Table table, AnalysisContext context) {
    return parse(owner.find(AstKind.TOK_PARTSPEC).orElse(null), table, context);
  }

  public static TableColumn column(AstNode name, Table table) {
    int index = table.partitionColumnNames().indexOf(name.name());
    if (index < 0) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(),
          table.isPartitioned()
              ? "'%s' is not a partition column of %s%s"
                  .formatted(
                      name.name(),
                      table.name(),
                      Suggestions.didYouMean(name.name(), table.partitionColumnNames()))
              : table.name() + " is not a partitioned table");
    }
    return table.partitionColumns().get(index);
  }

  /** A literal as the catalog keeps it for this column. */
  public static String value(AstNode literal, TableColumn column, Settings settings) {

    String text = text(literal, settings);
    if (text.isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          literal.position(), "the value of the partition column " + column.name() + " is empty");
    }
    if (!settings.get(PartitionSettings.CHECK_TYPES)
        || text.equals(settings.get(PartitionSettings.DEFAULT_NAME))) {
      return text;
    }
    ZoneId zone = settings.get(CoreSettings.TIME_ZONE);
    Object value = ValueText.parse(Text.of(text), column.type(), zone);
    if (value == null) {
      throw ErrorCode.TYPE_MISMATCH.at(
          literal.position(),
          "'%s' is no value of the partition column %s, whose type is %s"
              .formatted(text, column.name(), column.type()));
    }
    return PartitionValues.print(value, column.type(), zone);
  }

  /** Whether there was no clause. */
  public boolean isAbsent() {
    return named.isEmpty();
  }

  /** Whether every partition column has a value; so always, for a table that has none. */
  public boolean isComplete() {
    return values.size() == table.partitionColumns().size();
  }

  /** The values of the one partition that is meant. */
  public List<String> completeValues() {
    if (!isComplete()) {
      throw invalid("each partition column of %s needs a value: %s");
    }
    return table.partitionColumnNames().stream().map(values::get).toList();
  }

  /** For an insert, the values of the leading partition columns. The others are dynamic. */
  public List<String> staticValues() {
    if (isComplete()) {
      return completeValues();
    }
    List<String> columns = table.partitionColumnNames();
    List<String> dynamic = named.stream().filter(name -> !values.containsKey(name)).toList();
    if (!isAbsent() && !dynamic.equals(columns.subList(values.size(), columns.size()))) {
      throw invalid("name all partition columns of %s, those with values first, in this order: %s");
    } else if (!settings.get(PartitionSettings.DYNAMIC)) {
      throw invalid("hive.exec.dynamic.partition is off, so %s needs values for %s");
    } else if (values.isEmpty()
        && settings.get(PartitionSettings.DYNAMIC_MODE).strip().equalsIgnoreCase("strict")) {
      throw invalid(
          "hive.exec.dynamic.partition.mode is strict, so %s needs a value for the first of %s");
    }
    return columns.stream().limit(values.size()).map(values::get).toList();
  }

  public boolean matches(List<String> partition) {
    for (int i = 0; i < partition.size(); i++) {
      String wanted = values.get(table.partitionColumns().get(i).name());
      if (wanted != null && !wanted.equals(partition.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** The one partition that is meant, which must exist. */
  public Partition partition(Catalog catalog) {
    return catalog.findPartition(table, completeValues()).orElseThrow(this::notFound);
  }

  /** The partitions that match. If the clause has values, there must be some. */
  public List<Partition> partitions(Catalog catalog) {
    List<Partition> found =
        isComplete() ? List.of(partition(catalog)) : catalog.partitions(table, this::matches);
    if (found.isEmpty() && !values.isEmpty()) {
      throw notFound();
    }
    return found;
  }

  private SkepException notFound() {
    return ErrorCode.UNKNOWN_PARTITION.at(position, new TreeMap<>(values) + " in " + table.name());
  }

  private SkepException invalid(String template) {
    return ErrorCode.INVALID_STATEMENT.at(
        position,
        template.formatted(table.name(), String.join(", ", table.partitionColumnNames())));
  }

  static String text(AstNode literal, Settings settings) {
    return switch (literal.kind()) {
      case StringLiteral, CharSetLiteral -> literal.stringValue();
      case TOK_STRINGLITERALSEQUENCE ->
          literal.children().stream().map(AstNode::stringValue).collect(Collectors.joining());
      case KW_TRUE, KW_FALSE -> literal.name();
      case Number, IntegralLiteral, NumberLiteral ->
          settings.get(PartitionSettings.CHECK_TYPES)
              ? plainNumber(literal.text())
              : literal.text();
      case TOK_DATELITERAL, TOK_TIMESTAMPLITERAL, TOK_TIMESTAMPLOCALTZLITERAL ->
          literal.child(0).stringValue();
      default -> {
        if (literal.is(AstKind.MINUS) && literal.size() == 1) {
          yield "-" + text(literal.child(0), settings);
        }
        throw ErrorCode.INVALID_STATEMENT.at(
            literal.position(), "a partition's value must be a literal other than NULL");
      }
    };
  }

  private static String plainNumber(String number) {
    return new BigDecimal(number.replaceFirst("[a-zA-Z]+$", ""))
        .stripTrailingZeros()
        .toPlainString();
  }
}
