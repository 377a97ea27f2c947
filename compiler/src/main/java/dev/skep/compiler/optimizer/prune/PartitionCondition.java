package dev.skep.compiler.optimizer.prune;

import dev.skep.compiler.optimizer.analysis.Conditions;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.ScanField;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a condition on a scan's rows implies for its leading partition columns. */
public final class PartitionCondition {
  private final Map<Column, Integer> positions = new HashMap<>();
  private final Map<Column, @Nullable Object> row = new HashMap<>();
  private final Expression test;
  private final Evaluator evaluator;
  private boolean doubtful;

  /**
   * @param leading how many partition columns have known values
   */
  public PartitionCondition(Expression condition, Scan scan, int leading, Evaluator evaluator) {
    for (int i = 0; i < scan.fields().size(); i++) {
      ScanField field = scan.fields().get(i);
      if (field.source() == ScanField.Source.PARTITION && field.index() < leading) {
        positions.put(scan.output().get(i), field.index());
      }
    }
    this.test =
        Conditions.implied(
            condition, term -> columns().containsAll(term.columns()) && term.deterministic());
    this.evaluator = evaluator;
  }

  /** Whether a partition with these boxed values may hold a row that passes. */
  public boolean keeps(List<@Nullable Object> values) {
    positions.forEach((column, index) -> row.put(column, values.get(index)));
    try {
      return Boolean.TRUE.equals(evaluator.evaluate(test, row));
    } catch (SkepException raisedAgainIfReached) {
      doubtful = true;
      return true;
    }
  }

  boolean keepsAll() {
    return test.equals(Literal.TRUE);
  }

  /** Whether the test failed for some partition, whose rows may never get as far as that term. */
  boolean isDoubtful() {
    return doubtful;
  }

  Set<Column> columns() {
    return positions.keySet();
  }
}
