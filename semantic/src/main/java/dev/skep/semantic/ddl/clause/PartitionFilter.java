package dev.skep.semantic.ddl.clause;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.value.Values;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A PARTITION clause whose items may be comparisons, such as (day < '2020-01-01', kind = 'a'). */
public final class PartitionFilter {
  private PartitionFilter() {}

  /** A test of a partition's values. Values are compared in their columns' types. */
  public static Predicate<List<String>> parse(AstNode clause, Table table, Settings settings) {
    Predicate<List<String>> all = values -> true;
    for (AstNode item : clause.children()) {
      TableColumn column = PartitionSpec.column(item.child(0), table);
      int index = table.partitionColumns().indexOf(column);
      Predicate<String> test = test(item.child(1).kind(), item.child(2), column, settings);
      all = all.and(values -> test.test(values.get(index)));
    }
    return all;
  }

  /**
   * A stored value in its column's type; null for the default partition or if it does not parse.
   */
  public static @Nullable Object typed(String value, DataType type, Settings settings) {
    return value.equals(Partition.NULL_VALUE)
        ? null
        : ValueText.parse(Text.of(value), type, settings.get(CoreSettings.TIME_ZONE));
  }

  /**
   * A stored value as Hive's metastore compares it: in a column of text, the default partition is
   * its name.
   */
  public static @Nullable Object compared(String value, DataType type, Settings settings) {
    return type.isCharacter() && value.equals(Partition.NULL_VALUE)
        ? Text.of(value)
        : typed(value, type, settings);
  }

  private static Predicate<String> test(
      AstKind operator, AstNode literal, TableColumn column, Settings settings) {
    if (operator == AstKind.KW_LIKE) {
      return NamePatterns.like(literal.stringValue());
    }
    String text = PartitionSpec.value(literal, column, settings);
    Object bound = compared(text, column.type(), settings);
    if (bound == null && operator != AstKind.EQUAL && operator != AstKind.NOTEQUAL) {
      throw ErrorCode.INVALID_STATEMENT.at(
          literal.position(), "only = and != can compare with " + text);
    } else if (bound == null) {
      return stored -> stored.equals(text) == (operator == AstKind.EQUAL);
    }
    return stored -> {
      Object value = compared(stored, column.type(), settings);
      return value != null && holds(operator, Values.compare(value, bound));
    };
  }

  private static boolean holds(AstKind operator, int order) {
    return switch (operator) {
      case EQUAL -> order == 0;
      case NOTEQUAL -> order != 0;
      case LESSTHAN -> order < 0;
      case LESSTHANOREQUALTO -> order <= 0;
      case GREATERTHAN -> order > 0;
      case GREATERTHANOREQUALTO -> order >= 0;
      default -> throw new IllegalArgumentException(operator.name());
    };
  }
}
