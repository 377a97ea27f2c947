package dev.skep.semantic.query;

import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.typing.Coercions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Binds JOIN ... USING as Hive does. A name is looked for in the last table on the left that has
 * it. A star gives the named columns first and once: the right side's after a RIGHT JOIN, and else
 * the left side's. Hive refuses a bare name; here it is the key of whichever side has a row.
 */
final class UsingJoin {
  private final Join.Kind kind;
  private final AstNode names;
  private final BindingContext environment;

  UsingJoin(Join.Kind kind, AstNode names, BindingContext environment) {
    this.kind = kind;
    this.names = names;
    this.environment = environment;
  }

  Relation bind(Relation left, Relation right) {
    List<Scope.Entry> entries = new ArrayList<>();
    List<Expression> equalities = new ArrayList<>();
    for (AstNode name : names.children()) {
      Scope.Entry leftKey = key(left, name);
      Scope.Entry rightKey = key(right, name);
      equalities.add(
          ExpressionBinder.at(
              name,
              () ->
                  environment
                      .comparisons()
                      .compare(Comparison.Kind.EQUAL, leftKey.value(), rightKey.value())));
      Expression earlier = merged(left, name).orElse(leftKey.value());
      if (!earlier.equals(leftKey.value()) && isPadded(leftKey.value(), left.plan())) {
        environment
            .context()
            .warnings()
            .add(
                "USING after an outer join compared, as in Hive, a key that is NULL in unmatched rows",
                leftKey::toString);
      }
      entries.add((kind == Join.Kind.RIGHT ? rightKey : leftKey).with(Scope.Reach.STAR));
      Expression merged =
          kind.keepsUnmatchedRight()
              ? ExpressionBinder.at(
                  name, () -> Coercions.coalesce(List.of(earlier, rightKey.value())))
              : earlier;
      entries.add(new Scope.Entry("", name.name(), merged, Scope.Reach.BY_NAME));
    }
    for (Scope.Entry entry : Scope.unmerged(Operator.concat(left.entries(), right.entries()))) {
      if (!names.names().contains(entry.name())) {
        entries.add(entry);
      } else if (entry.reach().isStarred()) {
        entries.add(entry.with(Scope.Reach.QUALIFIED));
      }
    }
    Join join = new Join(kind, left.plan(), right.plan(), Expressions.and(equalities));
    return new Relation(join, kind.outputsRight() ? entries : left.entries());
  }

  /** Warns if a star takes a key from the left of a FULL JOIN, and so loses the right's. */
  static void checkStar(Scope.Entry selected, Operator from, BindingContext environment) {
    if (selected.reach() == Scope.Reach.STAR && isPadded(selected.value(), from)) {
      environment
          .context()
          .warnings()
          .add(
              "a star over an outer join with USING gave, as in Hive, one side's key, which is NULL in unmatched rows",
              selected::toString);
    }
  }

  /** Whether an outer join pads this column with NULLs. */
  private static boolean isPadded(Expression column, Operator plan) {
    return plan.anyMatch(
        node ->
            node instanceof Join join
                && ((join.kind().keepsUnmatchedLeft() && join.right().output().contains(column))
                    || (join.kind().keepsUnmatchedRight()
                        && join.left().output().contains(column))));
  }

  private static Scope.Entry key(Relation side, AstNode name) {
    Scope scope = Scope.EMPTY.inner(side.entries());
    return scope.starAsArguments(null).stream()
        .filter(entry -> entry.name().equals(name.name()))
        .reduce((first, last) -> last)
        .flatMap(entry -> scope.find(entry.qualifier(), name))
        .orElseThrow(() -> scope.unknown(null, name));
  }

  /** What the bare name means after an earlier USING. */
  private static Optional<Expression> merged(Relation side, AstNode name) {
    return side.entries().stream()
        .filter(entry -> entry.qualifier().isEmpty() && entry.name().equals(name.name()))
        .map(Scope.Entry::value)
        .findFirst();
  }
}
