package dev.skep.exec.change;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.LongVector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The shape of change rows: the table's data and partition columns, the action, and the row id.
 *
 * <p>An INSERT has no row id. An UPDATE has the whole new row. A DELETE has the row's partition
 * columns, and NULL in its data columns.
 */
public record ChangeColumns(List<Field> data, List<Field> partition, List<Field> rowId)
    implements Serializable {
  private static final List<RowAction> ACTIONS = List.of(RowAction.values());

  /** The indexes of the table's columns. */
  public List<Integer> values() {
    return IntStream.range(0, action()).boxed().toList();
  }

  public List<Integer> partitionColumns() {
    return IntStream.range(data.size(), action()).boxed().toList();
  }

  public int action() {
    return data.size() + partition.size();
  }

  /** The index of one part of the row id. */
  public int rowId(int part) {
    return action() + 1 + part;
  }

  public List<Integer> rowIdColumns() {
    return IntStream.range(0, rowId.size()).map(this::rowId).boxed().toList();
  }

  public List<DataType> valueTypes() {
    return Stream.concat(data.stream(), partition.stream()).map(Field::type).toList();
  }

  public List<DataType> types() {
    List<DataType> types = new ArrayList<>(valueTypes());
    types.add(PrimitiveType.INT);
    rowId.forEach(part -> types.add(part.type()));
    return types;
  }

  public RowAction actionOf(Batch changes, int row) {
    return ACTIONS.get((int) ((LongVector) changes.column(action())).values[row]);
  }
}
