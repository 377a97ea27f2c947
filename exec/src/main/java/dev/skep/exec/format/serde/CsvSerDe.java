package dev.skep.exec.format.serde;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.delimited.Dialect;
import dev.skep.exec.format.delimited.FieldDecoder;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.ByteBuilder;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;

/** OpenCSVSerde: fields that may be quoted. Every field that is written is. */
public final class CsvSerDe implements SerDe {
  private static final byte QUOTE = '"';

  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    TableProperties properties = new TableProperties(request.storage());
    byte quote = ascii(properties, "quoteChar");
    byte escape = ascii(properties, "escapeChar");
    // With the default escape, Hive writes doubled quotes but reads backslashes as escapes too.
    escape = escape == QUOTE ? (byte) '\\' : escape;
    byte[] separator = separator(properties);
    if (quote == escape || separator[0] == quote || separator[0] == escape) {
      throw properties.invalid("separatorChar", "the separator, quote and escape must differ");
    }
    BadData badData = new BadData(context.warnings());
    return new FieldDecoder(
        request,
        new CsvSplitter(separator, quote, escape, badData),
        Dialect.of(request.storage(), context.settings()).literal(),
        badData);
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    TableProperties properties = new TableProperties(storage);
    byte[] separator = separator(properties);
    byte quote = ascii(properties, "quoteChar");
    byte escape = ascii(properties, "escapeChar");
    ZoneId zone = context.settings().get(CoreSettings.TIME_ZONE);
    return (batch, row, out) -> {
      for (int i = 0; i < schema.size(); i++) {
        out.write(separator, 0, i == 0 ? 0 : separator.length);
        Object value = batch.column(i).get(row);
        if (value != null) {
          Field field = schema.get(i);
          Text text =
              value instanceof Text plain
                  ? plain
                  : Text.of(ValueText.print(value, field.type(), zone));
          if (!writeQuoted(text, quote, escape, out)) {
            context
                .warnings()
                .add(
                    "strings with a line end or a backslash were written as CSV, and will not read back",
                    () -> field.name() + ": " + BadData.quote(text));
          }
        }
      }
    };
  }

  /** False if reading would give another text. */
  private static boolean writeQuoted(Text text, byte quote, byte escape, ByteBuilder out) {
    boolean safe = true;
    out.write(quote);
    for (int i = 0; i < text.length(); i++) {
      byte b = text.byteAt(i);
      if (b == quote || b == escape) {
        out.write(escape);
      }
      safe &= b != '\n' && b != '\r' && (b != '\\' || escape != QUOTE);
      out.write(b);
    }
    out.write(quote);
    return safe;
  }

  private static byte[] separator(TableProperties properties) {
    String text = properties.text("separatorChar", ",");
    if (text.isEmpty()) {
      throw properties.invalid("separatorChar", "expected a character");
    }
    return Character.toString(text.codePointAt(0)).getBytes(StandardCharsets.UTF_8);
  }

  private static byte ascii(TableProperties properties, String key) {
    String text = properties.text(key, "\"");
    if (text.isEmpty() || text.charAt(0) > Byte.MAX_VALUE) {
      throw properties.invalid(key, "expected an ASCII character");
    }
    return (byte) text.charAt(0);
  }
}
