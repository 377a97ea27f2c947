package dev.skep.semantic.expression;

import dev.skep.exec.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The result of the first branch whose condition is true. Nothing after it is evaluated. */
public record Case(List<Branch> branches, Expression otherwise) implements Expression {
  /** WHEN condition THEN result. */
  public record Branch(Expression condition, Expression result) {}

  public static Case ifElse(Expression condition, Expression result, Expression otherwise) {
    return new Case(List.of(new Branch(condition, result)), otherwise);
  }

  @Override
  public DataType type() {
    return otherwise.type();
  }

  @Override
  public List<Expression> children() {
    List<Expression> children = new ArrayList<>();
    for (Branch branch : branches) {
      children.add(branch.condition());
      children.add(branch.result());
    }
    children.add(otherwise);
    return children;
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    List<Branch> changed = new ArrayList<>();
    for (int i = 0; i + 1 < children.size(); i += 2) {
      changed.add(new Branch(children.get(i), children.get(i + 1)));
    }
    return new Case(changed, children.get(children.size() - 1));
  }

  @Override
  public String toString() {
    return branches.stream()
        .map(branch -> " WHEN " + branch.condition() + " THEN " + branch.result())
        .collect(Collectors.joining("", "CASE", " ELSE " + otherwise + " END"));
  }
}
