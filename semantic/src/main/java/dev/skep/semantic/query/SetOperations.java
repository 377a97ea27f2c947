package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.function.WindowFrame;
import dev.skep.exec.function.WindowFunction;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expressions;
import dev.skep.semantic.plan.Assignment;
import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.Operator;
import dev.skep.semantic.plan.Project;
import dev.skep.semantic.plan.Union;
import dev.skep.semantic.plan.Window;
import dev.skep.semantic.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** UNION ALL, and INTERSECT and EXCEPT as joins in which NULL matches NULL. */
final class SetOperations {
  private SetOperations() {}

  static BoundQuery combine(AstNode operator, List<BoundQuery> written) {
    List<DataType> types = commonTypes(operator, written);
    List<BoundQuery> operands = written.stream().map(operand -> converted(operand, types)).toList();
    BoundQuery left = operands.get(0);
    return switch (operator.kind()) {
      case TOK_INTERSECTDISTINCT -> matchDistinct(Join.Kind.SEMI, left, operands.get(1));
      case TOK_EXCEPTDISTINCT -> matchDistinct(Join.Kind.ANTI, left, operands.get(1));
      case TOK_INTERSECTALL ->
          left.with(match(Join.Kind.SEMI, numbered(left), numbered(operands.get(1))));
      case TOK_EXCEPTALL ->
          left.with(match(Join.Kind.ANTI, numbered(left), numbered(operands.get(1))));
      default -> {
        Operator union = unionAll(operands.stream().map(BoundQuery::plan).toList());
        yield left.with(union, union.output());
      }
    };
  }

  /** The union of plans whose outputs have the same types, under the first one's names. */
  static Operator unionAll(List<Operator> plans) {
    return new Union(
        plans.get(0).output().stream().map(Column::renewed).toList(),
        plans,
        plans.stream().map(Operator::output).toList());
  }

  private static List<DataType> commonTypes(AstNode operator, List<BoundQuery> operands) {
    List<DataType> types = new ArrayList<>(Column.types(operands.get(0).columns()));
    for (int side = 1; side < operands.size(); side++) {
      List<Column> columns = operands.get(side).columns();
      if (columns.size() != types.size()) {
        throw ErrorCode.INVALID_STATEMENT.at(
            position(operator, side),
            "the number of columns is %d in this query but %d before it"
                .formatted(columns.size(), types.size()));
      }
      for (int i = 0; i < types.size(); i++) {
        Optional<DataType> type = Conversions.forUnion(types.get(i), columns.get(i).type());
        if (type.isEmpty()) {
          throw ErrorCode.TYPE_MISMATCH.at(
              position(operator, side),
              "column %d is %s in this query but %s before it"
                  .formatted(i + 1, columns.get(i).type(), types.get(i)));
        }
        types.set(i, type.get());
      }
    }
    return types;
  }

  private static Position position(AstNode operator, int operand) {
    return (operator.is(AstKind.TOK_UNIONALL) ? operator.chain() : operator.children())
        .get(operand)
        .position();
  }

  private static BoundQuery converted(BoundQuery operand, List<DataType> types) {
    List<Assignment> assignments = new ArrayList<>();
    for (BoundQuery.Output output : operand.outputs()) {
      assignments.add(
          Assignment.fresh(output.name(), Cast.to(types.get(assignments.size()), output.column())));
    }
    Project plan = new Project(assignments, operand.plan());
    return new BoundQuery(
        plan,
        IntStream.range(0, types.size())
            .mapToObj(
                i -> {
                  BoundQuery.Output output = operand.outputs().get(i);
                  return new BoundQuery.Output(
                      assignments.get(i).column(),
                      output.name(),
                      output.name(),
                      output.partition());
                })
            .toList());
  }

  private static BoundQuery matchDistinct(Join.Kind kind, BoundQuery left, BoundQuery right) {
    BoundQuery distinct = left.distinct();
    return distinct.with(match(kind, distinct.projected(), right.plan()));
  }

  /**
   * Numbers the copies of each row, so that the nth copy on one side matches the nth on the other.
   */
  private static Operator numbered(BoundQuery query) {
    WindowCall copy =
        new WindowCall(
            Column.fresh("_copy", PrimitiveType.INT),
            WindowFunction.Analytic.ROW_NUMBER,
            List.of(),
            WindowFrame.WHOLE_PARTITION,
            false);
    return new Window(query.columns(), List.of(), List.of(copy), query.plan());
  }

  private static Operator match(Join.Kind kind, Operator left, Operator right) {
    List<Column> leftColumns = left.output();
    List<Column> rightColumns = right.output();
    List<Comparison> equalities =
        IntStream.range(0, leftColumns.size())
            .mapToObj(
                i ->
                    new Comparison(
                        Comparison.Kind.NULL_SAFE_EQUAL, leftColumns.get(i), rightColumns.get(i)))
            .toList();
    return new Join(kind, left, right, Expressions.and(equalities));
  }
}
