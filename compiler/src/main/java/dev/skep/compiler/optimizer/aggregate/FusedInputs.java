package dev.skep.compiler.optimizer.aggregate;

import dev.skep.compiler.optimizer.analysis.Conjuncts;
import dev.skep.compiler.optimizer.analysis.Renaming;
import dev.skep.exec.format.ScanField;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Scan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One tree that gives the rows of several, which are scans, filters and inner joins of one shape.
 * Where their filters differ, it keeps the rows that pass any of them.
 */
final class FusedInputs {
  private final Renaming renaming = new Renaming();
  private final List<List<Expression>> ownFilters = new ArrayList<>();
  private final Operator plan;

  FusedInputs(List<Operator> trees) {
    trees.forEach(tree -> ownFilters.add(new ArrayList<>()));
    plan = fuse(trees);
  }

  /** A value that is equal for trees that can be fused, or null. */
  static @Nullable Object shape(Operator tree) {
    return shape(tree, new Renaming(), new ArrayList<>());
  }

  Operator plan() {
    return plan;
  }

  /** An expression over one of the trees, over the fused one. */
  Expression translate(Expression expression) {
    return renaming.apply(expression);
  }

  /** The condition that picks one tree's rows from the fused ones. */
  Expression ownRows(int tree) {
    return Expressions.and(ownFilters.get(tree));
  }

  /** Join conditions are compared with each column named after its scan's place and its field. */
  private static @Nullable Object shape(Operator tree, Renaming byField, List<Scan> scans) {
    Operator node = tree instanceof Filter filter ? filter.input() : tree;
    if (node instanceof Scan scan && scan.partitions() == null) {
      for (int i = 0; i < scan.output().size(); i++) {
        ScanField field = scan.fields().get(i);
        long id =
            ((long) scans.size() << 34) + ((long) field.source().ordinal() << 32) + field.index();
        byField.put(scan.output().get(i), new Column(id, "", field.field().type()));
      }
      scans.add(scan);
      return scan.handle();
    } else if (node instanceof Join join && join.kind() == Join.Kind.INNER) {
      Object left = shape(join.left(), byField, scans);
      Object right = shape(join.right(), byField, scans);
      return left == null || right == null
          ? null
          : List.of(left, right, byField.apply(join.condition()));
    }
    return null;
  }

  private Operator fuse(List<Operator> trees) {
    List<Operator> inputs =
        trees.stream().map(tree -> tree instanceof Filter filter ? filter.input() : tree).toList();
    Operator fused = inputs.get(0) instanceof Join ? fuseJoins(inputs) : fuseScans(inputs);
    List<Expression> conditions =
        trees.stream()
            .map(
                tree ->
                    tree instanceof Filter filter ? translate(filter.condition()) : Literal.TRUE)
            .toList();
    Set<Expression> common = new LinkedHashSet<>(Expressions.conjuncts(conditions.get(0)));
    conditions.forEach(condition -> common.retainAll(Expressions.conjuncts(condition)));
    Set<Expression> alternatives = new LinkedHashSet<>();
    for (int i = 0; i < trees.size(); i++) {
      List<Expression> own = Conjuncts.split(conditions.get(i), common::contains).rest();
      ownFilters.get(i).addAll(own);
      alternatives.add(Expressions.and(own));
    }
    return Filter.of(Expressions.and(Expressions.and(common), Expressions.or(alternatives)), fused);
  }

  private Operator fuseJoins(List<Operator> joins) {
    Operator left = fuse(joins.stream().map(join -> ((Join) join).left()).toList());
    Operator right = fuse(joins.stream().map(join -> ((Join) join).right()).toList());
    return new Join(Join.Kind.INNER, left, right, translate(((Join) joins.get(0)).condition()));
  }

  private Operator fuseScans(List<Operator> scans) {
    Map<ScanField, Column> columns = new LinkedHashMap<>();
    for (Operator each : scans) {
      Scan scan = (Scan) each;
      for (int i = 0; i < scan.output().size(); i++) {
        Column column = scan.output().get(i);
        renaming.put(column, columns.computeIfAbsent(scan.fields().get(i), field -> column));
      }
    }
    return new Scan(
        ((Scan) scans.get(0)).handle(),
        List.copyOf(columns.values()),
        List.copyOf(columns.keySet()));
  }
}
