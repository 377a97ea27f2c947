package dev.skep.exec.hash;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a join's table holds.
 *
 * @param types the columns; the first ones are the keys
 * @param nullSafe for each key, whether NULL matches NULL
 * @param nullRow whether the table ends in a row of NULLs, which pads the rows without a match
 */
public record JoinShape(List<DataType> types, List<Boolean> nullSafe, boolean nullRow)
    implements Serializable {
  public List<Integer> keys() {
    return IntStream.range(0, nullSafe.size()).boxed().toList();
  }

  /** Whether the hash is the key itself. */
  public boolean hashIsKey() {
    return nullSafe.equals(List.of(false)) && types.get(0).layout() == Layout.LONG;
  }
}
