package dev.skep.compiler.optimizer.join;

import dev.skep.compiler.optimizer.analysis.Columns;
import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.analysis.Nulls;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.compiler.optimizer.rule.NodeRule;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import java.util.List;
import java.util.Set;

/**
 * A left join under {@code r.key IS NULL} is an anti join, if no row with a NULL there can match.
 *
 * <pre>
 * Filter(r.k IS NULL)            Project(l, NULL for r)
 *   LeftJoin(l.k = r.k)    =>      AntiJoin(l.k = r.k)
 *     l                              l
 *     r                              r
 * </pre>
 */
public final class OuterToAntiJoin implements NodeRule {
  @Override
  public Operator apply(Operator node) {
    if (!(node instanceof Filter filter && filter.input() instanceof Join join)
        || join.kind() != Join.Kind.LEFT) {
      return node;
    }
    List<Column> right = join.right().output();
    Conjuncts terms =
        Conjuncts.split(
            filter.condition(),
            term ->
                term instanceof IsNull test
                    && test.input() instanceof Column column
                    && right.contains(column)
                    && Nulls.rejected(join.condition(), Set.of(column)));
    if (terms.chosen().isEmpty()) {
      return node;
    }
    Renaming renaming = new Renaming();
    Operator copy = renaming.copy(join.right());
    Join anti = new Join(Join.Kind.ANTI, join.left(), copy, renaming.apply(join.condition()));
    return terms.filterByRest(Columns.padded(anti, right));
  }
}
