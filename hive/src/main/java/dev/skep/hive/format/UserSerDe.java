package dev.skep.hive.format;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import dev.skep.exec.vector.Batch;
import dev.skep.hive.value.HiveValues;
import dev.skep.hive.value.Inspectors;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** An initialized instance of a table's SerDe class. Used by a single thread. */
final class UserSerDe {
  /** Turns a record into the values of some columns. */
  interface Reader {
    void read(Writable record, @Nullable Object[] values, Supplier<String> place);
  }

  private final String name;
  private final AbstractSerDe serDe;
  private final StructObjectInspector inspector;

  UserSerDe(UserTable table) {
    name = table.storage.serde();
    serDe = table.instantiate(name, AbstractSerDe.class);
    inspector = UserTable.guard(name, () -> initialize(serDe, table));
  }

  List<Field> columns() {
    return inspector.getAllStructFieldRefs().stream()
        .map(
            field ->
                new Field(
                    field.getFieldName().toLowerCase(Locale.ROOT),
                    Inspectors.type(field.getFieldObjectInspector())))
        .toList();
  }

  Class<? extends Writable> recordClass() {
    return UserTable.guard(name, serDe::getSerializedClass);
  }

  Reader reader(ReadRequest request) {
    List<Field> reported = columns();
    for (int column : request.columns()) {
      Field wanted = request.schema().get(column);
      if (column >= reported.size()
          || !reported.get(column).type().toString().equalsIgnoreCase(wanted.type().toString())) {
        throw ErrorCode.TYPE_MISMATCH.raise(
            "the table has the column " + wanted + ", but " + name + " now gives " + reported);
      }
    }
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    return (record, values, place) -> {
      try {
        Object row = serDe.deserialize(record);
        for (int i = 0; i < values.length; i++) {
          int column = request.columns().get(i);
          StructField field = fields.get(column);
          Object value = row == null ? null : inspector.getStructFieldData(row, field);
          values[i] =
              HiveValues.fromHive(
                  value, field.getFieldObjectInspector(), request.schema().get(column).type());
        }
      } catch (SerDeException | RuntimeException | LinkageError e) {
        throw ErrorCode.UNREADABLE_FILE.raise(place.get(), name + " failed: " + e).causedBy(e);
      }
    };
  }

  /** Gives the record of a batch's row, which lasts until the next call. */
  BiFunction<Batch, Integer, Writable> writer(List<Field> schema) {
    StructType type = new StructType(schema);
    ObjectInspector rows = Inspectors.writable(type);
    return (batch, row) -> {
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 0; i < schema.size(); i++) {
        values.add(batch.column(i).get(row));
      }
      return UserTable.guard(
          name, () -> serDe.serialize(HiveValues.toWritable(values, type), rows));
    };
  }

  /**
   * A SerDe that was built for Hive 2 or 3 has an initialize method that Hive 4 no longer calls.
   */
  private static StructObjectInspector initialize(AbstractSerDe serDe, UserTable table)
      throws ReflectiveOperationException, SerDeException {
    serDe.initialize(table.job, table.properties, null);
    Class<?> type = serDe.getClass();
    if (type.getMethod("initialize", Configuration.class, Properties.class, Properties.class)
            .getDeclaringClass()
        == AbstractSerDe.class) {
      for (Method older : type.getMethods()) {
        if (older.getName().equals("initialize") && older.getParameterCount() == 2) {
          older.invoke(serDe, table.job, table.properties);
        }
      }
    }
    return (StructObjectInspector) serDe.getObjectInspector();
  }
}
