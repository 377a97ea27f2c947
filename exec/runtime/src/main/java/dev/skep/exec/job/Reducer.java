package dev.skep.exec.job;

import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.List;

/** A reduce pipeline. */
public interface Reducer extends Serializable {
  /** One sink per tag. The runner feeds and finishes each before the next, even without rows. */
  List<BatchSink> open(TaskContext context);

  /** A pipeline with one input. */
  record Single(Step step) implements Reducer {
    @Override
    public List<BatchSink> open(TaskContext context) {
      return List.of(step.open(context));
    }
  }
}
