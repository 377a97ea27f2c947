package dev.skep.exec.kernel;

import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.ScalarFunction;
import dev.skep.exec.function.TableFunction;
import dev.skep.exec.task.TaskContext;
import java.io.Serializable;
import java.util.Map;

/** An object that generated code uses by reference, made once per task. */
public interface Resource extends Serializable {
  Object open(TaskContext context);

  /** A value or type that all tasks share. */
  record Constant(Object value) implements Resource {
    @Override
    public Object open(TaskContext context) {
      return value;
    }
  }

  /** The array of a function's leading state parameters. */
  record States(ScalarFunction function, Map<Integer, Object> constants) implements Resource {
    @Override
    public Object open(TaskContext context) {
      return function.createStates(site(function, constants, context));
    }
  }

  /** A table function's row generator. */
  record Generator(TableFunction function, Map<Integer, Object> constants) implements Resource {
    @Override
    public Object open(TaskContext context) {
      return function.generator(site(function, constants, context));
    }
  }

  private static CallSite site(
      BoundFunction function, Map<Integer, Object> constants, TaskContext context) {
    return new CallSite(
        function,
        constants,
        context.settings(),
        context.warnings(),
        context.taskIndex(),
        context.sharedState());
  }
}
