package dev.skep.exec.format.serde;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import java.util.List;
import java.util.Locale;

/** JsonSerDe: one object to a line, whose keys are the columns' names in any letter case. */
public final class JsonSerDe implements SerDe {
  /** A line's length is limited already. */
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    return new JsonDecoder(request, context, /* scans= */ true);
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    return new JsonEncoder(storage, schema, context);
  }

  static boolean usesBase64(StorageFormat storage) {
    TableProperties properties = new TableProperties(storage);
    return switch (properties.text("json.binary.format", "base64").toLowerCase(Locale.ROOT)) {
      case "base64" -> true;
      case "rawstring" -> false;
      default -> throw properties.invalid("json.binary.format", "expected base64 or rawstring");
    };
  }
}
