package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.block.Destination;
import dev.skep.semantic.block.QueryBlock;
import dev.skep.semantic.block.QueryExpression;
import dev.skep.semantic.block.SetOperation;
import java.util.ArrayList;
import java.util.List;

/** Binds a query whose rows go to another query. */
final class QueryBinder {
  private QueryBinder() {}

  static BoundQuery bind(QueryExpression query, BindingContext around) {
    if (query instanceof SetOperation operation) {
      List<BoundQuery> operands = new ArrayList<>();
      for (QueryExpression operand : operation.operands()) {
        operands.add(bind(operand, around));
      }
      return SetOperations.combine(operation.node(), operands);
    }
    QueryBlock block = (QueryBlock) query;
    Destination destination = block.destinations().get(0);
    if (block.destinations().size() > 1 || !SinkBinder.isResult(destination.target())) {
      throw ErrorCode.INVALID_STATEMENT.at(
          block.destinations().get(block.destinations().size() - 1).clauses().select().position(),
          "a query inside another has one SELECT and no INSERT");
    }
    BindingContext environment = NamedQueries.declare(block, around);
    return new SelectBinder(destination, environment)
        .bind(new FromBinder(block, environment).bind());
  }
}
