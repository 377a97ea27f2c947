package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.NumberedField.Annotation;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a file holds into a table's values, where the two differ: a uuid and a time become
 * text, and a field that the file lacks takes its partition's value or its default.
 *
 * @param absent the ids of the fields that the file lacks, known once it is open
 */
record StoredValues(
    Map<Integer, @Nullable Object> constants, Map<Integer, Object> defaults, Set<Integer> absent) {
  private static final int UUID_BYTES = 16;

  /** Whether the field's values may be other than those that a reader gives. */
  boolean mayChange(NumberedField field) {
    boolean changes =
        field.annotation() != Annotation.NONE
            || defaults.containsKey(field.id())
            || constants.containsKey(field.id());
    for (NumberedField child : field.children()) {
      changes |= mayChange(child);
    }
    return changes;
  }

  /** Whether they are, in the file that is open. */
  boolean changes(NumberedField field) {
    return !field.children().isEmpty()
        || field.annotation() != Annotation.NONE
        || absent.contains(field.id());
  }

  @Nullable Object convert(NumberedField field, @Nullable Object value) {
    List<NumberedField> parts = field.children();
    if (value == null) {
      return absent.contains(field.id())
          ? constants.getOrDefault(field.id(), defaults.get(field.id()))
          : null;
    } else if (field.annotation() == Annotation.TIME) {
      return Text.of(LocalTime.ofNanoOfDay((Long) value * 1000).toString());
    } else if (field.annotation() == Annotation.UUID && ((Text) value).length() == UUID_BYTES) {
      ByteBuffer bytes = ByteBuffer.wrap(((Text) value).toByteArray());
      return Text.of(new UUID(bytes.getLong(), bytes.getLong()).toString());
    } else if (value instanceof List<?> items) {
      boolean struct = field.type() instanceof StructType;
      List<@Nullable Object> converted = new ArrayList<>(items.size());
      items.forEach(item -> converted.add(convert(parts.get(struct ? converted.size() : 0), item)));
      return converted;
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      map.forEach(
          (key, entry) -> converted.put(convert(parts.get(0), key), convert(parts.get(1), entry)));
      return converted;
    }
    return value;
  }
}
