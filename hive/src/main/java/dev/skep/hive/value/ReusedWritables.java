package dev.skep.hive.value;

import dev.skep.exec.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call site, in writables that are filled again for each row, as Hive's are.
 */
public final class ReusedWritables {
  private final DataType[] types;

  /** Each argument's last writable, which outlasts a NULL and whatever is done to the row. */
  private final @Nullable Object[] writables;

  private final @Nullable Object[] row;

  public ReusedWritables(List<DataType> types) {
    this.types = types.toArray(DataType[]::new);
    writables = new Object[types.size()];
    row = new Object[types.size()];
  }

  /** The boxed values as writables, valid until the next call. */
  public @Nullable Object[] fill(@Nullable Object[] values) {
    for (int i = 0; i < row.length; i++) {
      Object value = values[i];
      if (value == null) {
        row[i] = null;
      } else {
        writables[i] = HiveValues.toWritable(value, types[i], writables[i]);
        row[i] = writables[i];
      }
    }
    return row;
  }

  public @Nullable Object get(int argument) {
    return row[argument];
  }
}
