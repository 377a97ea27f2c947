package dev.skep.compiler.codegen;

import dev.skep.exec.function.TableFunction;
import dev.skep.exec.kernel.Resource;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Generate;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Passes each row on once for every row that a table function makes of it. */
public record GenerateOperator(Generate generate) implements StreamingOperator {
  @Override
  public void consume(Row row, Runnable downstream) {
    Code code = row.code();
    List<Column> generated = generate.generated();
    String generator =
        code.resource(
            TableFunction.RowGenerator.class,
            "generator",
            new Resource.Generator(
                generate.function(), Literal.constantsAmong(generate.arguments())));
    String arguments =
        Boxes.array(
            code,
            Object.class,
            row.evaluateAll(generate.arguments()).stream()
                .map(value -> Boxes.boxOrNull(code, value))
                .toList());
    String rows =
        code.declare(Iterator.class, "generated", generator + ".generate(" + arguments + ")");
    String padding =
        generate.outer()
            ? code.declare(boolean.class, "padding", "!" + rows + ".hasNext()")
            : Logic.FALSE;
    code.loop(
        padding + " || " + rows + ".hasNext()",
        () -> {
          String values =
              code.declare(
                  Object[].class,
                  "values",
                  padding
                      + " ? new Object["
                      + generated.size()
                      + "] : (Object[]) "
                      + rows
                      + ".next()");
          if (generate.outer()) {
            code.assign(padding, Logic.FALSE);
          }
          for (int i = 0; i < generated.size(); i++) {
            if (row.needs(generated.get(i))) {
              Value value = Value.declare(code, generated.get(i).type());
              Boxes.unboxInto(code, value, values + "[" + i + "]");
              row.define(generated.get(i), value);
            }
          }
          downstream.run();
        });
  }

  @Override
  public Set<Column> needs(Set<Column> output) {
    return PipelineOperator.passedAndUsed(output, generate.generated(), generate.arguments());
  }

  @Override
  public String describe() {
    return generate.describe();
  }
}
