package dev.skep.exec.format.serde;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.UnionValue;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes each row as a JSON object. */
final class JsonEncoder implements SerDe.Encoder {
  private final List<Field> schema;
  private final boolean base64;
  private final ZoneId zone;
  private final StringBuilder json = new StringBuilder();

  JsonEncoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    this.schema = schema;
    this.base64 = JsonSerDe.usesBase64(storage);
    this.zone = context.settings().get(CoreSettings.TIME_ZONE);
  }

  @Override
  public void encode(Batch batch, int row, ByteBuilder out) {
    json.setLength(0);
    appendObject(schema, i -> batch.column(i).get(row));
    out.write(json.toString());
  }

  private void appendObject(List<Field> fields, IntFunction<@Nullable Object> values) {
    json.append('{');
    for (int i = 0; i < fields.size(); i++) {
      appendMember(fields.get(i).name(), values.apply(i), fields.get(i).type());
    }
    json.append('}');
  }

  private void appendMember(String key, @Nullable Object value, DataType type) {
    separate();
    ValueText.appendQuoted(json, key).append(':');
    append(value, type);
  }

  private void separate() {
    char last = json.charAt(json.length() - 1);
    if (last != '{' && last != '[') {
      json.append(',');
    }
  }

  private void append(@Nullable Object value, DataType type) {
    if (value == null) {
      json.append("null");
    } else if (type instanceof StructType struct) {
      appendObject(struct.fields(), ((List<?>) value)::get);
    } else if (type instanceof ArrayType array) {
      json.append('[');
      for (Object element : (List<?>) value) {
        separate();
        append(element, array.element());
      }
      json.append(']');
    } else if (type instanceof MapType map) {
      json.append('{');
      ((Map<?, ?>) value)
          .forEach((key, entry) -> appendMember(text(key, map.key()), entry, map.value()));
      json.append('}');
    } else if (value instanceof UnionValue union) {
      json.append('{');
      appendMember(
          Integer.toString(union.tag()),
          union.value(),
          ((UnionType) type).alternatives().get(union.tag()));
      json.append('}');
    } else if (value instanceof Boolean
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      json.append(text(value, type));
    } else {
      ValueText.appendQuoted(json, text(value, type));
    }
  }

  private String text(@Nullable Object value, DataType type) {
    return base64 && type == PrimitiveType.BINARY && value instanceof Text bytes
        ? Base64.getEncoder().encodeToString(bytes.toByteArray())
        : ValueText.print(value, type, zone);
  }
}
