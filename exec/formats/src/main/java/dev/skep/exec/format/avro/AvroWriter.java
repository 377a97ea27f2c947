package dev.skep.exec.format.avro;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.MeasuredWriter;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.codec.CompressionSettings;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes rows in a schema whose fields are the columns, in order. */
final class AvroWriter implements MeasuredWriter {
  private final String path;
  private final Schema schema;
  private final TimeRules times;
  private final DataFileWriter<Object> file;
  private final CountingOutputStream stream;
  private final ByteBuilder bytes = new ByteBuilder();
  private final Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);

  static AvroWriter likeHive(
      String path, Schema schema, StorageFormat storage, TaskContext context) {
    Settings settings = context.settings();
    CodecFactory codec =
        settings.get(CompressionSettings.COMPRESS_OUTPUT) ? codec(storage, settings) : null;
    return new AvroWriter(
        path, schema, AvroSettings.forWriting(settings), codec, Map.of(), context);
  }

  static AvroWriter withIds(
      String path, NumberedSchema schema, StorageFormat storage, TaskContext context) {
    Map<String, String> metadata = new TreeMap<>(schema.metadata());
    return new AvroWriter(
        path,
        new Schema.Parser().parse(metadata.remove(NumberedSchema.AVRO_SCHEMA)),
        TimeRules.unshifted(),
        codec(storage, context.settings()),
        metadata,
        context);
  }

  private AvroWriter(
      String path,
      Schema schema,
      TimeRules times,
      @Nullable CodecFactory codec,
      Map<String, String> metadata,
      TaskContext context) {
    this.path = path;
    this.schema = schema;
    this.times = times;
    this.file = new DataFileWriter<>(new GenericDatumWriter<>());
    AvroSettings.metadata(times).forEach(file::setMeta);
    metadata.forEach(file::setMeta);
    if (codec != null) {
      file.setCodec(codec);
    }
    this.stream =
        new CountingOutputStream(
            context.closeAtEnd(Volume.of(path, context.settings()).create(path)));
    try {
      file.create(schema, stream);
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  private static CodecFactory codec(StorageFormat storage, Settings settings) {
    Setting<String> setting = CompressionSettings.AVRO_CODEC;
    String name = new TableProperties(storage).text(setting.key(), settings.get(setting));
    if (!List.of("null", "deflate", "snappy", "bzip2", "zstandard").contains(name)) {
      throw ErrorCode.UNSUPPORTED.raise("the Avro codec " + name);
    }
    return CodecFactory.fromString(name);
  }

  @Override
  public void accept(Batch batch) {
    try {
      for (int row = 0; row < batch.size(); row++) {

        for (Schema.Field field : schema.getFields()) {
          write(batch.column(field.pos()).get(row), field.schema(), field.name());
        }
        file.appendEncoded(ByteBuffer.wrap(bytes.array(), 0, bytes.size()));
        bytes.release();
      }
    } catch (IOException
        | AvroRuntimeException
        | ClassCastException
        | IndexOutOfBoundsException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public void finish() {
    try {
      file.close();
    } catch (IOException e) {
      throw FileErrors.unwritable(path, e);
    }
  }

  @Override
  public long length() {
    return stream.getByteCount();
  }

  @Override
  public List<Long> blockOffsets() {
    return List.of();
  }

  @Override
  public Map<Integer, Long> fieldSizes() {
    return Map.of();
  }

  private void write(@Nullable Object value, Schema type, String name) throws IOException {
    if (type.isUnion()) {
      writeUnion(value, type, name);
    } else if (value != null) {
      writePresent(value, type, name);
    } else if (type.getType() != Schema.Type.NULL) {
      throw notNullable(name);
    }
  }

  private void writeUnion(@Nullable Object value, Schema type, String name) throws IOException {
    Object held = value instanceof UnionValue union ? union.value() : value;
    int tag = value instanceof UnionValue union ? union.tag() : 0;
    List<Schema> branches = type.getTypes();
    for (int i = 0; i < branches.size(); i++) {
      boolean isNull = branches.get(i).getType() == Schema.Type.NULL;
      if (held == null ? isNull : !isNull && tag-- == 0) {
        out.writeIndex(i);
        write(held, branches.get(i), name);
        return;
      }
    }
    throw notNullable(name);
  }

  private void writePresent(Object value, Schema type, String name) throws IOException {
    switch (type.getType()) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case INT, LONG -> out.writeLong(integer(value, type));
      case FLOAT -> out.writeFloat((Float) value);
      case DOUBLE -> out.writeDouble((Double) value);
      case STRING, BYTES ->
          out.writeBytes(
              value instanceof BigDecimal decimal
                  ? decimal.unscaledValue().toByteArray()
                  : ((Text) value).toByteArray());
      case FIXED -> writeFixed(value, type.getFixedSize(), name);
      case ENUM -> {
        check(
            type.hasEnumSymbol(value.toString()),
            "'" + value + "' is no symbol of the enum " + name);
        out.writeEnum(type.getEnumOrdinal(value.toString()));
      }
      case RECORD -> {
        for (Schema.Field field : type.getFields()) {
          write(((List<?>) value).get(field.pos()), field.schema(), field.name());
        }
      }
      case ARRAY -> {
        List<?> elements = value instanceof Map<?, ?> map ? entries(map) : (List<?>) value;
        out.setItemCount(elements.size());
        for (Object element : elements) {
          write(element, type.getElementType(), name);
        }
        out.writeArrayEnd();
      }
      case MAP -> {
        out.setItemCount(((Map<?, ?>) value).size());
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          check(entry.getKey() != null, "a key of " + name + " is NULL");
          out.writeBytes(((Text) entry.getKey()).toByteArray());
          write(entry.getValue(), type.getValueType(), name);
        }
        out.writeMapEnd();
      }
      case NULL, UNION -> out.writeNull();
    }
  }

  /** A map whose keys are not strings is an array of records. */
  private static List<?> entries(Map<?, ?> map) {
    return map.entrySet().stream()
        .map(entry -> Arrays.<@Nullable Object>asList(entry.getKey(), entry.getValue()))
        .toList();
  }

  private void writeFixed(Object value, int size, String name) throws IOException {
    if (value instanceof BigDecimal decimal) {
      byte[] digits = decimal.unscaledValue().toByteArray();
      check(digits.length <= size, name + " has room for " + size + " bytes");
      for (int i = digits.length; i < size; i++) {
        bytes.write(decimal.signum() < 0 ? -1 : 0);
      }
      out.writeFixed(digits);
    } else {
      check(((Text) value).length() == size, name + " needs " + size + " bytes");
      out.writeFixed(((Text) value).toByteArray());
    }
  }

  private long integer(Object value, Schema type) {
    long low = Boxing.low(value);
    if (value instanceof LocalDateTime || value instanceof Instant) {
      long seconds = Boxing.high(value);
      return switch (AvroSchemas.logicalType(type)) {
        case "timestamp-micros" -> seconds * 1_000_000 + low / 1000;
        case "timestamp-nanos" -> seconds * 1_000_000_000 + low;
        default -> times.fromLocal(seconds) * 1000 + low / 1_000_000;
      };
    }
    return value instanceof LocalDate && !times.prolepticDates()
        ? HybridCalendar.toHybrid(low)
        : low;
  }

  private static void check(boolean holds, String otherwise) throws IOException {
    if (!holds) {
      throw new IOException(otherwise);
    }
  }

  private static IOException notNullable(String name) {
    return new IOException("the Avro schema allows no NULL in " + name);
  }
}
