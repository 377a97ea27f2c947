package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.columnar.Evolution;
import dev.skep.exec.format.columnar.IntermediateCast;
import dev.skep.exec.format.columnar.RangeInput;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A primitive field of a file, and how its values become those of the declared type. */
final class Leaf {
  private static final int WIDEST_DECIMAL = 16;

  final SchemaNode node;
  final Evolution evolution;

  /** Null for byte arrays, which differ in length. */
  private final @Nullable FixedDecoder decoder;

  private final boolean ordered;

  Leaf(SchemaNode node, DataType declared, TimeRules rules, TaskContext context) {
    SchemaElement element = node.element();
    DataType stored = StoredType.of(element);
    boolean instant = element.type == Type.INT96 || StoredType.isInstant(element);
    if (stored == PrimitiveType.TIMESTAMP && element.type == Type.INT64 && declared.isNumeric()) {
      stored = PrimitiveType.BIGINT; // Hive gives the stored count.
    } else if (stored == PrimitiveType.TIMESTAMP
        && instant
        && declared == PrimitiveType.TIMESTAMP_LOCAL_ZONE) {
      stored = declared;
    } else if (stored == PrimitiveType.INT && declared == PrimitiveType.DATE) {
      stored = declared;
    } else if (StoredType.isFloat16(element) && declared == PrimitiveType.BINARY) {
      stored = declared; // Hive knows these only as bytes.
    }
    this.node = node;
    this.evolution =
        new Evolution(
            stored,
            intermediate(element, stored, declared),
            new Field(node.name(), declared),
            context);
    this.decoder = decoder(element, stored, rules);
    this.ordered =
        evolution.keepsValues()
            && !(stored == PrimitiveType.TIMESTAMP && instant)
            && StoredType.sortsAs(element, stored);
  }

  Type physicalType() {
    return node.element().type;
  }

  /** The bytes that a PLAIN value takes, or 0 if they vary. */
  int width() {
    return decoder == null || physicalType() == Type.BYTE_ARRAY ? 0 : decoder.width;
  }

  /** Whether even PLAIN values lack the one width that their decoder needs. */
  boolean needsTranscoding() {
    return physicalType() == Type.BOOLEAN || (decoder != null && width() == 0);
  }

  /** A decoder of PLAIN values, into a vector of its own. */
  PlainValues plainValues(int capacity) {
    Vector vector = Vector.of(evolution.decodedType(), capacity);
    return decoder == null
        ? new ByteArrayValues((BytesVector) vector)
        : new FixedValues(decoder, vector);
  }

  /** PLAIN values as {@link #plainValues} takes them: decimals of any length get the same. */
  Text uniform(Text plain, int count) {
    if (decoder == null || physicalType() != Type.BYTE_ARRAY) {
      return plain;
    }
    byte[] widened = new byte[Math.multiplyExact(count, WIDEST_DECIMAL) + RangeInput.PADDING];
    for (int i = 0, at = plain.start(); i < count; i++) {
      int length = Bytes.halfWord(plain.bytes(), at);
      int kept = Math.min(length, WIDEST_DECIMAL);
      int end = (i + 1) * WIDEST_DECIMAL;
      at += Integer.BYTES;
      Arrays.fill(widened, end - WIDEST_DECIMAL, end, (byte) (plain.bytes()[at] >> 7));
      System.arraycopy(plain.bytes(), at + length - kept, widened, end - kept, kept);
      at += length;
    }
    return new Text(widened, 0, count * WIDEST_DECIMAL);
  }

  /** A minimum or maximum of the statistics, or null if it says nothing of the values read. */
  @Nullable Object bound(@Nullable ByteBuffer bound) {
    if (!ordered || bound == null || physicalType() == Type.INT96) {
      return null;
    }
    ByteBuilder plain = new ByteBuilder();
    if (decoder != null && !bound.hasRemaining()) {
      return null;
    } else if (physicalType() == Type.BYTE_ARRAY) {
      plain.writeLittleEndian(bound.remaining(), Integer.BYTES);
    } else if (bound.remaining() != width()) {
      return null;
    }
    plain.write(bound.array(), bound.arrayOffset() + bound.position(), bound.remaining());
    PlainValues values = plainValues(1);
    values.reset(uniform(new Text(plain.array(), 0, plain.size()), 1));
    return values.read(1).get(0);
  }

  /**
   * Hive gives NULL for an unsigned number with its top bit set, and for a fraction in an integer.
   */
  private static @Nullable IntermediateCast intermediate(
      SchemaElement element, DataType stored, DataType declared) {
    if (StoredType.isUnsigned(element)) {
      return new IntermediateCast(stored, value -> ((Number) value).longValue() < 0 ? null : value);
    } else if (stored instanceof DecimalType && declared.isIntegral()) {
      return new IntermediateCast(
          stored, value -> ((BigDecimal) value).stripTrailingZeros().scale() > 0 ? null : value);
    }
    return stored instanceof DecimalType && declared.isCharacter()
        ? IntermediateCast.SPELT_DECIMAL
        : null;
  }

  private static @Nullable FixedDecoder decoder(
      SchemaElement element, DataType stored, TimeRules rules) {
    return switch (element.type) {
      case BOOLEAN -> new FixedDecoder.Flag();
      case INT32 ->
          stored == PrimitiveType.DATE && !rules.prolepticDates()
              ? new TimeDecoders.HybridDate()
              : new FixedDecoder.Int32();
      case INT64 -> {
        if (stored == PrimitiveType.TIMESTAMP || stored == PrimitiveType.TIMESTAMP_LOCAL_ZONE) {
          boolean localize = stored == PrimitiveType.TIMESTAMP && StoredType.isInstant(element);
          yield new TimeDecoders.Ticks(
              StoredType.ticksPerSecond(element),
              localize ? ZoneId.systemDefault() : ZoneOffset.UTC);
        }
        yield new FixedDecoder.Int64();
      }
      case INT96 -> new TimeDecoders.Int96(rules, stored == PrimitiveType.TIMESTAMP);
      case FLOAT -> new FixedDecoder.Float32();
      case DOUBLE -> new FixedDecoder.Float64();
      case BYTE_ARRAY ->
          stored instanceof DecimalType ? new FixedDecoder.BigEndian(WIDEST_DECIMAL) : null;
      case FIXED_LEN_BYTE_ARRAY -> {
        if (stored == PrimitiveType.FLOAT) {
          yield new FixedDecoder.Float16();
        }
        yield stored instanceof DecimalType
            ? new FixedDecoder.BigEndian(element.type_length)
            : new FixedDecoder.FixedBytes(element.type_length);
      }
    };
  }
}
