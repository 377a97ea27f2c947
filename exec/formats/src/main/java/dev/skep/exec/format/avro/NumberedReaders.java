package dev.skep.exec.format.avro;

import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.avro.ValueReaders.ValueReader;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of an Iceberg table's file, whose fields are known by their ids.
 *
 * @param numbered whether the file has ids. If not, it keeps its writer's way of counting time.
 */
record NumberedReaders(FieldIds ids, boolean numbered, TimeRules times, TaskContext context) {
  private static final String ID = "field-id";

  static NumberedReaders of(Schema written, FieldIds ids, TimeRules times, TaskContext context)
      throws IOException {
    boolean numbered = written.getFields().stream().anyMatch(field -> id(field) >= 0);
    if (!numbered) {
      ids.checkReadableWithoutIds();
    }
    return new NumberedReaders(ids, numbered, numbered ? TimeRules.unshifted() : times, context);
  }

  /** Gives a list with a value for each of {@code fields}, of which some are {@code wanted}. */
  ValueReader record(Schema written, List<Field> fields, List<NumberedField> wanted)
      throws IOException {
    List<Schema.Field> stored = written.getFields();
    List<@Nullable NumberedField> matches =
        ids.match(
            wanted,
            stored.stream().map(Schema.Field::name).toList(),
            numbered ? stored.stream().map(NumberedReaders::id).toList() : null);
    List<String> names = fields.stream().map(Field::name).toList();
    int[] targets = new int[stored.size()];
    ValueReader[] readers = new ValueReader[stored.size()];
    for (int i = 0; i < readers.length; i++) {
      NumberedField field = matches.get(i);
      if (field != null) {
        targets[i] = names.indexOf(field.name());
        readers[i] = value(stored.get(i).schema(), field);
      }
    }
    return in -> {
      @Nullable Object[] values = new Object[names.size()];
      for (int i = 0; i < readers.length; i++) {
        if (readers[i] == null) {
          GenericDatumReader.skip(stored.get(i).schema(), in);
        } else {
          values[targets[i]] = readers[i].read(in);
        }
      }
      return Arrays.asList(values);
    };
  }

  private ValueReader value(Schema written, NumberedField field) throws IOException {
    DataType type = field.type();
    List<NumberedField> parts = field.children();
    Schema.Type kind = written.getType();
    if (written.isUnion()) {
      List<ValueReader> branches = new ArrayList<>();
      for (Schema branch : written.getTypes()) {
        branches.add(value(branch, field));
      }
      return in -> branches.get(in.readIndex()).read(in);
    } else if (kind == Schema.Type.NULL) {
      return in -> null;
    } else if (type instanceof StructType struct && kind == Schema.Type.RECORD) {
      return record(written, struct.fields(), parts);
    } else if (type instanceof ArrayType && kind == Schema.Type.ARRAY) {
      return ValueReaders.array(value(written.getElementType(), parts.get(0)));
    } else if (type instanceof MapType && kind == Schema.Type.MAP) {
      return map(in -> Text.of(in.readString()), value(written.getValueType(), parts.get(1)));
    } else if (type instanceof MapType
        && kind == Schema.Type.ARRAY
        && written.getElementType().getType() == Schema.Type.RECORD
        && written.getElementType().getFields().size() == 2) {
      // Avro's own maps have only strings for keys. Both kinds are counted in the same blocks.
      List<Schema.Field> entry = written.getElementType().getFields();
      return map(
          value(entry.get(0).schema(), parts.get(0)), value(entry.get(1).schema(), parts.get(1)));
    }
    ValueReader scalar = scalar(written, type);
    return scalar == null ? ValueReaders.mismatch(written, field.field()) : scalar;
  }

  private @Nullable ValueReader scalar(Schema written, DataType type) {
    ScalarReaders scalars = new ScalarReaders(times, context);
    Schema.Type kind = written.getType();
    if (type == PrimitiveType.DOUBLE && kind == Schema.Type.FLOAT) {
      return in -> (double) in.readFloat();
    } else if (type == PrimitiveType.TIMESTAMP && kind == Schema.Type.INT) {
      return in -> LocalDate.ofEpochDay(in.readInt()).atStartOfDay();
    } else if (type == PrimitiveType.TIMESTAMP_LOCAL_ZONE && kind == Schema.Type.LONG) {
      ValueReader inUtc =
          Objects.requireNonNull(
              new ScalarReaders(TimeRules.unshifted(), context)
                  .of(written, PrimitiveType.TIMESTAMP));
      return in ->
          ((LocalDateTime) Objects.requireNonNull(inUtc.read(in))).toInstant(ZoneOffset.UTC);
    }
    return scalars.of(written, type);
  }

  private static ValueReader map(ValueReader key, ValueReader value) {
    return in -> {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
        for (long i = 0; i < count; i++) {
          entries.put(key.read(in), value.read(in));
        }
      }
      return entries;
    };
  }

  private static int id(Schema.Field field) {
    Object id = field.getObjectProp(ID);
    return id == null ? -1 : Integer.parseInt(id.toString());
  }
}
