package dev.skep.exec.operator;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.task.Step;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pipes rows through a user's command. As in Hive, the command is not given to a shell, and does
 * not start in a task without rows.
 */
public record TransformStep(
    String command,
    List<DataType> inputTypes,
    StorageFormat inputFormat,
    List<Field> output,
    StorageFormat outputFormat,
    Step next)
    implements Step {

  @Override
  public BatchSink open(TaskContext context) {
    BatchSink downstream = next.open(context);
    return new BatchSink() {
      private @Nullable RunningScript script;

      @Override
      public void accept(Batch batch) {
        if (batch.size() > 0 && wantsMore()) {
          if (script == null) {
            script = context.closeAtEnd(new RunningScript(TransformStep.this, context, downstream));
          }
          script.feed(batch);
        }
      }

      @Override
      public void finish() {
        if (script != null) {
          script.finish();
        }
        downstream.finish();
      }

      @Override
      public boolean wantsMore() {
        return downstream.wantsMore();
      }
    };
  }
}
