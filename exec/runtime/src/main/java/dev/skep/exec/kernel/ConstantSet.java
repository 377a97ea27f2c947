package dev.skep.exec.kernel;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Values;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The constants of a long IN list, sorted for a binary search. None is NULL. */
public final class ConstantSet implements Serializable {
  private static final long serialVersionUID = 1;

  private final Object[] values;
  private final long[] longs;

  public ConstantSet(DataType type, List<Object> constants) {
    boolean asLongs = type.layout() == Layout.LONG;
    longs = asLongs ? constants.stream().mapToLong(Boxing::low).sorted().toArray() : new long[0];
    values = asLongs ? new Object[0] : constants.stream().sorted(Values::compare).toArray();
  }

  /** For a type in the LONG layout. */
  public boolean containsLong(long value) {
    return Arrays.binarySearch(longs, value) >= 0;
  }

  /** For any other type. */
  public boolean contains(Object value) {
    return Arrays.binarySearch(values, value, Values::compare) >= 0;
  }
}
