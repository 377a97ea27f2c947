package dev.skep.exec.format.record;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decoder that works a row at a time, on boxed values. */
public abstract class RowDecoder implements SerDe.Decoder {
  protected final BadData badData;
  private final Batch batch;
  private final @Nullable Object[] values;
  private final List<@Nullable Object> valueList;

  protected RowDecoder(ReadRequest request, TaskContext context) {
    badData = new BadData(context.warnings());
    batch =
        Batch.allocate(
            request.columns().stream().map(i -> request.schema().get(i).type()).toList(), 0);
    values = new Object[request.columns().size()];
    valueList = Arrays.asList(values);
  }

  /**
   * Sets the values of the requested columns that are not NULL.
   *
   * @return false if the record stands for no row
   */
  protected abstract boolean decode(Text record, int row, @Nullable Object[] values);

  @Override
  public final Batch decode(Records records) {
    badData.locateBy(records::locate);
    batch.reset();
    for (int row = 0; row < records.count; row++) {
      Arrays.fill(values, null);
      if (decode(records.text(row), row, values)) {
        batch.appendRow(valueList);
      }
    }
    return batch;
  }
}
