package dev.skep.exec.format.avro;

import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Reads values that were written with one schema as values of a table's types. Fields match by name
 * or alias, in any letter case; those that a file lacks take the table schema's default.
 */
record ValueReaders(TimeRules times, TaskContext context) {
  interface ValueReader {
    @Nullable Object read(Decoder in) throws IOException;
  }

  /** Gives a list with a value for each of {@code fields}. */
  ValueReader record(Schema written, List<Field> fields, @Nullable Schema declared)
      throws IOException {
    Map<String, Schema.Field> writtenByName = byName(written);
    Map<String, Schema.Field> declaredByName = declared == null ? Map.of() : byName(declared);
    @Nullable Object[] defaults = new Object[fields.size()];
    int[] targets = new int[written.getFields().size()];
    ValueReader[] readers = new ValueReader[targets.length];
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Schema.Field known = declaredByName.get(lowerCase(field.name()));
      Schema.Field stored =
          Stream.concat(
                  Stream.of(field.name()), known == null ? Stream.of() : known.aliases().stream())
              .map(name -> writtenByName.get(lowerCase(name)))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      if (stored != null) {
        targets[stored.pos()] = i;
        readers[stored.pos()] = of(stored.schema(), field, known == null ? null : known.schema());
      } else if (known != null) {
        defaults[i] = defaultValue(known, field);
      }
    }
    return in -> {
      @Nullable Object[] values = defaults.clone();
      for (int i = 0; i < readers.length; i++) {
        if (readers[i] == null) {
          GenericDatumReader.skip(written.getFields().get(i).schema(), in);
        } else {
          values[targets[i]] = readers[i].read(in);
        }
      }
      return Arrays.asList(values);
    };
  }

  private ValueReader of(Schema written, Field field, @Nullable Schema declared)
      throws IOException {
    DataType type = field.type();
    if (written.isUnion()) {
      List<ValueReader> branches = new ArrayList<>();
      for (Schema branch : written.getTypes()) {
        branches.add(of(branch, field, declared));
      }
      return in -> branches.get(in.readIndex()).read(in);
    } else if (written.getType() == Schema.Type.NULL) {
      return in -> null;
    }
    List<Schema> known = declared == null ? List.of() : AvroSchemas.branches(declared);
    if (type instanceof UnionType union) {
      int tag = tag(written, union, known);
      if (tag < 0) {
        return mismatch(written, field);
      }
      ValueReader value =
          of(
              written,
              new Field(field.name(), union.alternatives().get(tag)),
              tag < known.size() ? known.get(tag) : null);
      return in -> new UnionValue(tag, value.read(in));
    }
    Schema like =
        known.size() == 1 && known.get(0).getType() == written.getType() ? known.get(0) : null;
    if (type instanceof StructType struct && written.getType() == Schema.Type.RECORD) {
      return record(written, struct.fields(), like);
    } else if (type instanceof ArrayType array && written.getType() == Schema.Type.ARRAY) {
      return array(
          of(
              written.getElementType(),
              new Field(field.name(), array.element()),
              like == null ? null : like.getElementType()));
    } else if (type instanceof MapType map
        && map.key().isCharacter()
        && written.getType() == Schema.Type.MAP) {
      return map(
          of(
              written.getValueType(),
              new Field(field.name(), map.value()),
              like == null ? null : like.getValueType()));
    }
    ValueReader scalar = new ScalarReaders(times, context).of(written, type);
    return scalar == null ? mismatch(written, field) : scalar;
  }

  /** The alternative of the same Avro name, or else of the same type, or else one that holds it. */
  private static int tag(Schema written, UnionType union, List<Schema> known) {
    int tag = known.stream().map(Schema::getFullName).toList().indexOf(written.getFullName());
    DataType type = AvroSchemas.type(written);
    tag = tag >= 0 && tag < union.alternatives().size() ? tag : union.alternatives().indexOf(type);
    for (int i = 0; tag < 0 && i < union.alternatives().size(); i++) {
      DataType alternative = union.alternatives().get(i);
      tag =
          Conversions.isImplicit(type, alternative)
                  || (type.isIntegral() && alternative.isIntegral())
              ? i
              : -1;
    }
    return tag;
  }

  /** A union may have branches that do not fit, as long as no value takes them. */
  static ValueReader mismatch(Schema written, Field field) {
    return in -> {
      throw new IOException(
          "it stores " + written.getName() + " where " + field.name() + " has " + field.type());
    };
  }

  static ValueReader array(ValueReader element) {
    return in -> {
      List<@Nullable Object> elements = new ArrayList<>();
      for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
        for (long i = 0; i < count; i++) {
          elements.add(element.read(in));
        }
      }
      return elements;
    };
  }

  /** Avro's maps have no order. Hive shows them in that of a hash map of Java strings. */
  private static ValueReader map(ValueReader value) {
    return in -> {
      Map<String, @Nullable Object> hashed = new HashMap<>();
      for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
        for (long i = 0; i < count; i++) {
          hashed.put(in.readString(), value.read(in));
        }
      }
      Map<Text, @Nullable Object> entries = new LinkedHashMap<>();
      hashed.forEach((key, entry) -> entries.put(Text.of(key), entry));
      return entries;
    };
  }

  /** The default is encoded and read again, so that it takes the way of every other value. */
  private @Nullable Object defaultValue(Schema.Field known, Field field) throws IOException {
    if (!known.hasDefaultValue()) {
      if (known.schema().isNullable()) {
        return null;
      }
      throw new IOException("it lacks the field " + known.name() + ", which has no default");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(known.schema())
        .write(GenericData.get().getDefaultValue(known), encoder);
    return of(known.schema(), field, known.schema())
        .read(DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null));
  }

  private static Map<String, Schema.Field> byName(Schema record) {
    Map<String, Schema.Field> fields = new HashMap<>();
    record.getFields().forEach(field -> fields.putIfAbsent(lowerCase(field.name()), field));
    return fields;
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
