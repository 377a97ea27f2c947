package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.Resource;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.plan.Operator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes one method of a kernel. What does not change during a batch is hoisted to the method's
 * top. A value that was computed stays known until its block ends, so a common subexpression is
 * shared but never lifted out of the condition that guards it.
 */
final class Code {
  private final ClassSource owner;
  private final List<Statement> head = new ArrayList<>();
  private final List<Statement> prologue = new ArrayList<>();
  private final Map<String, String> hoisted = new HashMap<>();
  private final Map<Object, String> constants = new HashMap<>();
  private final Deque<Map<Expression, Value>> known = new ArrayDeque<>();
  private List<Statement> statements = new ArrayList<>();

  Code(ClassSource owner) {
    this.owner = owner;
    known.push(new HashMap<>());
  }

  String name(Class<?> type) {
    return owner.name(type);
  }

  /** The source of a call of a static method. */
  String call(Class<?> type, String method, String... arguments) {
    return name(type) + "." + method + "(" + String.join(", ", arguments) + ")";
  }

  /** A parameter of the method, as any piece of it may name it. */
  String parameter(Class<?> type, String name) {
    if (!owner.isSplit()) {
      return name;
    }
    String slot = owner.slot(name(type));
    head.add(new Statement.Line(slot + " = " + name + ";"));
    return slot;
  }

  void line(String text) {
    statements.add(new Statement.Line(text));
  }

  void assign(String variable, String value) {
    line(variable + " = " + value + ";");
  }

  /** Declares a variable here. */
  String declare(Class<?> type, String hint, String value) {
    return declareIn(statements, type, hint, value);
  }

  /** A variable that is set once per batch, the same for the same value. */
  String hoist(Class<?> type, String hint, String value) {
    return hoisted.computeIfAbsent(value, unused -> hoistFresh(type, hint, value));
  }

  /** As {@link #hoist}, but never shared. */
  String hoistFresh(Class<?> type, String hint, String value) {
    return declareIn(prologue, type, hint, value);
  }

  /** Adds a statement that runs once per batch. */
  void atTop(String text) {
    prologue.add(new Statement.Line(text));
  }

  /** A variable that holds a task's own instance of a resource. */
  String resource(Class<?> type, String hint, Resource resource) {
    return reference(type, hint, owner.add(resource));
  }

  /** A variable that holds a resource which the class already has. */
  String reference(Class<?> type, String hint, int index) {
    return hoist(type, hint, "(" + name(type) + ") references[" + index + "]");
  }

  /** A variable that holds an immutable object. */
  String constant(Class<?> type, Object value) {
    return constants.computeIfAbsent(
        List.of(type, value), unused -> resource(type, "constant", new Resource.Constant(value)));
  }

  void when(String condition, Runnable body) {
    when(condition, body, () -> {});
  }

  void when(String condition, Runnable body, Runnable otherwise) {
    switch (condition) {
      case Logic.TRUE -> body.run();
      case Logic.FALSE -> otherwise.run();
      default -> {
        Statement block =
            new Statement.Block("if (" + condition + ")", nested(body), nested(otherwise));
        statements.add(block);
      }
    }
  }

  void loop(String condition, Runnable body) {
    Statement block = new Statement.Block("while (" + condition + ")", nested(body), List.of());
    statements.add(block);
  }

  /** The value of an expression, computed here unless an enclosing block already has it. */
  Value remember(Expression expression, Supplier<Value> compute) {
    for (Map<Expression, Value> values : known) {
      Value value = values.get(expression);
      if (value != null) {
        return value;
      }
    }
    Value value = compute.get();
    known.getFirst().put(expression, value);
    return value;
  }

  /** Adds the method to its class. A {@code result} of null makes it void. */
  void finish(String header, @Nullable String result) {
    List<Statement> tail =
        result == null ? List.of() : List.of(new Statement.Line("return " + result + ";"));
    owner.addMethod(header, head, Operator.concat(prologue, statements), tail);
  }

  private String declareIn(List<Statement> place, Class<?> type, String hint, String value) {
    String variable = owner.isSplit() ? owner.slot(name(type)) : owner.freshName(hint);
    place.add(
        new Statement.Line(
            (owner.isSplit() ? "" : name(type) + " ") + variable + " = " + value + ";"));
    return variable;
  }

  private List<Statement> nested(Runnable body) {
    List<Statement> outer = statements;
    List<Statement> inner = new ArrayList<>();
    statements = inner;
    known.push(new HashMap<>());
    body.run();
    known.pop();
    statements = outer;
    return inner;
  }
}
