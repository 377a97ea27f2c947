package dev.skep.exec.block;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Boxing;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Boxed values of any type as bytes. */
public final class ValueCodec {
  private ValueCodec() {}

  /**
   * Bytes that are equal exactly when {@link Values#compare} finds the values equal. To that end a
   * negative zero loses its sign and a map's entries are sorted.
   */
  public static byte[] encodeKey(@Nullable Object value, DataType type) {
    BlockOutput output = new BlockOutput(64);
    write(value, type, true, output);
    return output.toByteArray();
  }

  /** The value that {@link #encodeKey} left in a range of bytes. It does not point into them. */
  public static @Nullable Object decode(byte[] bytes, int start, int length, DataType type) {
    Objects.checkFromIndexSize(start, length, bytes.length);
    return read(type, new BlockInput(bytes, start));
  }

  static void write(@Nullable Object value, DataType type, boolean asKey, BlockOutput output) {
    output.writeByte(value == null ? 0 : 1);
    if (value == null) {
      return;
    }
    switch (type.layout()) {
      case LONG -> output.writeNumber(Boxing.low(value));
      case DOUBLE -> {
        double number = ((Number) value).doubleValue();
        output.writeWord(
            asKey ? Values.normalizedBits(number) : Double.doubleToRawLongBits(number));
      }
      case WIDE -> {
        output.writeNumber(Boxing.high(value));
        output.writeNumber(Boxing.low(value));
      }
      case BYTES -> {
        Text text = (Text) value;
        output.writeNumber(text.length());
        output.writeBytes(text.bytes(), text.start(), text.length());
      }
      case OBJECT -> writeNested(value, type, asKey, output);
    }
  }

  private static void writeNested(Object value, DataType type, boolean asKey, BlockOutput output) {
    if (type instanceof ArrayType array) {
      List<?> elements = (List<?>) value;
      output.writeNumber(elements.size());
      elements.forEach(element -> write(element, array.element(), asKey, output));
    } else if (type instanceof StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        write(((List<?>) value).get(i), struct.fields().get(i).type(), asKey, output);
      }
    } else if (type instanceof MapType map) {
      List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
      if (asKey) {
        entries.sort((a, b) -> Values.compare(a.getKey(), b.getKey()));
      }
      output.writeNumber(entries.size());
      for (Map.Entry<?, ?> entry : entries) {
        write(entry.getKey(), map.key(), asKey, output);
        write(entry.getValue(), map.value(), asKey, output);
      }
    } else {
      UnionValue union = (UnionValue) value;
      output.writeNumber(union.tag());
      write(union.value(), ((UnionType) type).alternatives().get(union.tag()), asKey, output);
    }
  }

  static @Nullable Object read(DataType type, BlockInput input) {
    if (input.readByte() == 0) {
      return null;
    }
    return switch (type.layout()) {
      case LONG -> Boxing.fromLong(type, input.readNumber());
      case DOUBLE -> Boxing.fromDouble(type, Double.longBitsToDouble(input.readWord()));
      case WIDE -> Boxing.fromWide(type, input.readNumber(), input.readNumber());
      case BYTES -> input.readBytes(input.readCount()).copy();
      case OBJECT -> readNested(type, input);
    };
  }

  private static Object readNested(DataType type, BlockInput input) {
    if (type instanceof ArrayType array) {
      int count = input.readCount();
      List<@Nullable Object> elements = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        elements.add(read(array.element(), input));
      }
      return elements;
    } else if (type instanceof StructType struct) {
      List<@Nullable Object> fields = new ArrayList<>(struct.fields().size());
      struct.fields().forEach(field -> fields.add(read(field.type(), input)));
      return fields;
    } else if (type instanceof MapType map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (int left = input.readCount(); left > 0; left--) {
        entries.put(read(map.key(), input), read(map.value(), input));
      }
      return entries;
    }
    int tag = input.readCount();
    return new UnionValue(tag, read(((UnionType) type).alternatives().get(tag), input));
  }
}
