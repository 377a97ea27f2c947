package dev.skep.exec.format.avro;

import dev.skep.exec.format.avro.ValueReaders.ValueReader;
import dev.skep.exec.format.time.HybridCalendar;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.function.cast.Converter;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Characters;
import dev.skep.exec.value.Decimals;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Reads values that are not nested. The column's type says what an int, long or bytes means. */
record ScalarReaders(TimeRules times, TaskContext context) {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** Null if the written type cannot be read as {@code type}. */
  @Nullable ValueReader of(Schema written, DataType type) {
    return switch (written.getType()) {
      case BOOLEAN -> as(type, PrimitiveType.BOOLEAN, Decoder::readBoolean);
      case INT ->
          type == PrimitiveType.DATE ? this::date : as(type, PrimitiveType.INT, Decoder::readInt);
      case LONG ->
          type == PrimitiveType.TIMESTAMP
              ? timestamp(written)
              : as(type, PrimitiveType.BIGINT, Decoder::readLong);
      case FLOAT -> as(type, PrimitiveType.FLOAT, Decoder::readFloat);
      case DOUBLE -> as(type, PrimitiveType.DOUBLE, Decoder::readDouble);
      case ENUM ->
          as(
              type,
              PrimitiveType.STRING,
              in -> Text.of(written.getEnumSymbols().get(in.readEnum())));
      case STRING -> as(type, PrimitiveType.STRING, whole(type));
      case BYTES, FIXED -> binary(written, type);
      default -> null;
    };
  }

  /** Strings, which must not be cut where loss is refused. */
  private ValueReader whole(DataType type) {
    if (!context.warnings().refusesLoss() || !type.isCharacter()) {
      return ScalarReaders::bytes;
    }
    return in -> {
      Text text = bytes(in);
      Characters.checkFits(text, type, context.warnings());
      return text;
    };
  }

  private static Text bytes(Decoder in) throws IOException {
    ByteBuffer bytes = in.readBytes(null);
    return new Text(bytes.array(), bytes.arrayOffset(), bytes.limit());
  }

  private @Nullable ValueReader as(DataType type, DataType stored, ValueReader reader) {
    if (type.equals(stored)) {
      return reader;
    } else if (!Conversions.isImplicit(stored, type)
        && !(stored == PrimitiveType.INT && type.isIntegral())
        && type != PrimitiveType.BINARY) {
      return null;
    } else if (!Conversions.canCast(stored, type)) {
      return null;
    }
    Converter converter = new Converter(stored, type, context.settings(), context.warnings());
    return in -> Values.retain(converter.convert(reader.read(in)));
  }

  private @Nullable ValueReader binary(Schema written, DataType type) {
    if (type.layout() == Layout.BYTES) {
      return in -> Characters.fit(bytesOrFixed(written, in), type);
    } else if (type instanceof DecimalType decimal) {
      boolean hasScale = AvroSchemas.logicalType(written).equals("decimal");
      int scale = hasScale ? AvroSchemas.number(written, "scale") : decimal.scale();
      return in -> {
        BigDecimal stored =
            new BigDecimal(new BigInteger(bytesOrFixed(written, in).toByteArray()), scale);
        BigDecimal value = Decimals.fit(stored, decimal);
        if (value == null) {
          context
              .warnings()
              .add(
                  "stored values that do not fit their column's type became NULL",
                  () -> stored + " as " + type);
        }
        return value;
      };
    }
    return null;
  }

  private static Text bytesOrFixed(Schema written, Decoder in) throws IOException {
    if (written.getType() == Schema.Type.BYTES) {
      return bytes(in);
    }
    byte[] fixed = new byte[written.getFixedSize()];
    in.readFixed(fixed);
    return Text.of(fixed);
  }

  private LocalDate date(Decoder in) throws IOException {
    int day = in.readInt();
    return LocalDate.ofEpochDay(times.prolepticDates() ? day : HybridCalendar.toProleptic(day));
  }

  private ValueReader timestamp(Schema written) {
    String logical = AvroSchemas.logicalType(written);
    long perSecond =
        logical.endsWith("-micros")
            ? 1_000_000
            : logical.endsWith("-nanos") ? NANOS_PER_SECOND : 1000;
    boolean local = logical.startsWith("local-");
    return in -> {
      long stored = in.readLong();
      long seconds = Math.floorDiv(stored, perSecond);
      long nanos = Math.floorMod(stored, perSecond) * (NANOS_PER_SECOND / perSecond);
      return Boxing.fromWide(
          PrimitiveType.TIMESTAMP, local ? seconds : times.toLocal(seconds), nanos);
    };
  }
}
