package dev.skep.exec.format.serde;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.delimited.Dialect;
import dev.skep.exec.format.delimited.FieldDecoder;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;

/** OpenCSVSerde: fields that may be quoted. Every field that is written is. */
public final class CsvSerDe implements SerDe {

  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    BadData badData = new BadData(context.warnings());
    return new FieldDecoder(
        request,
        new CsvSplitter(new CsvSyntax(request.storage()), badData),
        Dialect.of(request.storage(), context.settings()).literal(),
        badData);
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    CsvSyntax syntax = new CsvSyntax(storage);
    byte[] separator = syntax.separator;
    ZoneId zone = context.settings().get(CoreSettings.TIME_ZONE);
    return (batch, row, out) -> {
      for (int i = 0; i < schema.size(); i++) {
        out.write(separator, 0, i == 0 ? 0 : separator.length);
        Object value = batch.column(i).get(row);
        if (value != null) {
          Field field = schema.get(i);
          Text text = spell(value, field.type(), zone);
          if (!writeQuoted(text, syntax, out)) {
            context
                .warnings()
                .add(
                    "strings with a line end were written as CSV, which Hive will not read back",
                    () -> field.name() + ": " + BadData.quote(text));
          }
        }
      }
    };
  }

  /** CREATE TABLE AS SELECT gives values that were not cast to string, and Hive spells them so. */
  private static Text spell(Object value, DataType type, ZoneId zone) {
    if (value instanceof BigDecimal decimal) {
      return Text.of(decimal.stripTrailingZeros().toPlainString());
    }
    return value instanceof Text text && !(type instanceof CharType)
        ? text
        : Text.of(ValueText.print(value, type, zone));
  }

  /** False if Hive would read another text. */
  private static boolean writeQuoted(Text text, CsvSyntax syntax, ByteBuilder out) {
    boolean safe = true;
    out.write(syntax.quote);
    for (int i = 0; i < text.length(); i++) {
      byte b = text.byteAt(i);
      if (b == syntax.quote || b == syntax.writtenEscape) {
        out.write(syntax.writtenEscape);
      } else if (b == syntax.escape) {
        out.write(b); // Hive writes it once, and then drops it when it reads.
      }
      safe &= !CsvSyntax.isLineEnd(b);
      out.write(b);
    }
    out.write(syntax.quote);
    return safe;
  }
}
