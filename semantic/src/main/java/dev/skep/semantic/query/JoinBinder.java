package dev.skep.semantic.query;

import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.From;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.typing.Coercions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Joins relations, and says which of their columns can be seen afterwards. */
final class JoinBinder {
  private final BindingContext environment;

  JoinBinder(BindingContext environment) {
    this.environment = environment;
  }

  Relation join(From.Joined join, Relation left, Relation right) {
    Join.Kind kind =
        switch (join.operator().kind()) {
          case TOK_LEFTOUTERJOIN -> Join.Kind.LEFT;
          case TOK_RIGHTOUTERJOIN -> Join.Kind.RIGHT;
          case TOK_FULLOUTERJOIN -> Join.Kind.FULL;
          case TOK_LEFTSEMIJOIN -> Join.Kind.SEMI;
          case TOK_LEFTANTISEMIJOIN -> Join.Kind.ANTI;
          default -> Join.Kind.INNER;
        };
    AstNode on = join.condition();
    if (on != null && on.is(AstKind.TOK_TABCOLNAME)) {
      return new UsingJoin(kind, on, environment).bind(left, right);
    }
    List<Scope.Entry> both = Scope.unmerged(Operator.concat(left.entries(), right.entries()));
    Expression condition = on == null ? Literal.TRUE : environment.over(both).condition(on);
    return new Relation(
        new Join(kind, left.plan(), right.plan(), condition),
        kind.outputsRight() ? both : left.entries());
  }

  /** Full joins on the keys, then a filter for the keys that every table or a preserved one has. */
  Relation uniqueJoin(From.Unique join, List<Relation> tables) {
    Operator plan = null;
    List<Scope.Entry> entries = new ArrayList<>();
    List<Expression> keysSoFar = List.of();
    List<Expression> present = new ArrayList<>();
    List<Expression> preserved = new ArrayList<>();
    for (From.Member member : join.members()) {
      Relation table = tables.get(present.size());
      Assignment marker = Assignment.fresh("_present", Literal.TRUE);
      Operator marked = Project.extend(List.of(marker), table.plan());
      List<Expression> keys = environment.over(table.entries()).bindAll(member.keys().children());
      if (plan == null) {
        plan = marked;
        keysSoFar = keys;
      } else {
        List<Expression> earlier = keysSoFar;
        plan =
            new Join(
                Join.Kind.FULL,
                plan,
                marked,
                ExpressionBinder.at(
                    member.keys(), () -> environment.comparisons().rowsEqual(earlier, keys)));
        keysSoFar =
            IntStream.range(0, keys.size())
                .mapToObj(i -> Coercions.coalesce(List.of(earlier.get(i), keys.get(i))))
                .toList();
      }
      entries.addAll(table.entries());
      present.add(Expressions.isNotNull(marker.column()));
      if (member.preserved()) {
        preserved.add(Expressions.isNotNull(marker.column()));
      }
    }
    Expression kept = Expressions.or(Operator.concat(preserved, List.of(Expressions.and(present))));
    return new Relation(new Filter(kept, Objects.requireNonNull(plan)), entries);
  }
}
