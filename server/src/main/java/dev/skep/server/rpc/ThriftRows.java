package dev.skep.server.rpc;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import dev.skep.server.state.ResultCursor.Page;
import dev.skep.session.ResultHeader;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TBinaryColumn;
import org.apache.hive.service.rpc.thrift.TBoolColumn;
import org.apache.hive.service.rpc.thrift.TByteColumn;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TDoubleColumn;
import org.apache.hive.service.rpc.thrift.TI16Column;
import org.apache.hive.service.rpc.thrift.TI32Column;
import org.apache.hive.service.rpc.thrift.TI64Column;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TStringColumn;

/**
 * Rows by columns. A column holds a value for each row and a bit for each NULL. Types that Thrift
 * lacks travel as Hive's text.
 */
final class ThriftRows {
  private final List<Batch> batches;
  private final int column;

  private ThriftRows(List<Batch> batches, int column) {
    this.batches = batches;
    this.column = column;
  }

  static TRowSet of(ResultHeader header, Page page) {
    List<TColumn> columns = new ArrayList<>();
    for (DataType type : header.types()) {
      columns.add(new ThriftRows(page.batches(), columns.size()).column(type, header.zone()));
    }
    return rowSet(page.offset(), columns);
  }

  static TRowSet ofLines(List<String> lines) {
    return rowSet(0, List.of(TColumn.stringVal(new TStringColumn(lines, ByteBuffer.allocate(1)))));
  }

  static TRowSet rowSet(long offset, List<TColumn> columns) {
    TRowSet rows = new TRowSet(offset, List.of());
    rows.setColumns(columns);
    return rows;
  }

  private TColumn column(DataType type, ZoneId zone) {
    return switch (type instanceof PrimitiveType primitive ? primitive : PrimitiveType.STRING) {
      case BOOLEAN -> TColumn.boolVal(values(false, Boolean.class::cast, TBoolColumn::new));
      case TINYINT -> TColumn.byteVal(values((byte) 0, Byte.class::cast, TByteColumn::new));
      case SMALLINT -> TColumn.i16Val(values((short) 0, Short.class::cast, TI16Column::new));
      case INT -> TColumn.i32Val(values(0, Integer.class::cast, TI32Column::new));
      case BIGINT -> TColumn.i64Val(values(0L, Long.class::cast, TI64Column::new));
      // Widened by its digits, so that 0.1 stays 0.1.
      case FLOAT ->
          TColumn.doubleVal(
              values(0.0, value -> Double.valueOf(value.toString()), TDoubleColumn::new));
      case DOUBLE -> TColumn.doubleVal(values(0.0, Double.class::cast, TDoubleColumn::new));
      case BINARY ->
          TColumn.binaryVal(values(ByteBuffer.allocate(0), ThriftRows::bytes, TBinaryColumn::new));
      case VOID,
          STRING,
          DATE,
          TIMESTAMP,
          TIMESTAMP_LOCAL_ZONE,
          INTERVAL_YEAR_MONTH,
          INTERVAL_DAY_TIME ->
          TColumn.stringVal(
              values("", value -> ValueText.print(value, type, zone), TStringColumn::new));
    };
  }

  private <V, C> C values(
      V forNull, Function<Object, V> convert, BiFunction<List<V>, ByteBuffer, C> maker) {
    List<V> values = new ArrayList<>(batches.stream().mapToInt(Batch::size).sum());
    BitSet nulls = new BitSet();
    for (Batch batch : batches) {
      Vector vector = batch.column(column);
      for (int row = 0; row < batch.size(); row++) {
        Object value = vector.get(row);
        if (value == null) {
          nulls.set(values.size());
        }
        values.add(value == null ? forNull : convert.apply(value));
      }
    }
    ByteBuffer bits = ByteBuffer.allocate(values.size() / Byte.SIZE + 1).put(nulls.toByteArray());
    return maker.apply(values, bits.clear());
  }

  private static ByteBuffer bytes(Object value) {
    Text text = (Text) value;
    return ByteBuffer.wrap(text.bytes(), text.start(), text.length());
  }
}
