package dev.skep.exec.format.delimited;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Fields between separators, with nested values between further ones. */
public enum DelimitedSerDe implements SerDe {
  /** LazySimpleSerDe. */
  SIMPLE,
  /** MultiDelimitSerDe: {@code field.delim} may be of any length. */
  MULTI,
  /** DelimitedJSONSerDe, in which scripts get their rows: nested values are written as JSON. */
  JSON_NESTED;

  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    Dialect dialect = dialect(request.storage(), context);
    byte[] separator = separator(request.storage(), dialect);
    FieldSplitter splitter =
        separator.length == 1 && !dialect.escapes()
            ? new ByteSplitter(separator[0])
            : new SequenceSplitter(separator, dialect.escape());
    return new FieldDecoder(request, splitter, dialect, new BadData(context.warnings()));
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    Dialect dialect = dialect(storage, context);
    byte[] separator = separator(storage, dialect);
    // A script, or a last column that takes the rest, may be meant to get separators in a string.
    boolean checked = this != JSON_NESTED && !dialect.lastColumnTakesRest();
    FieldPrinter[] printers = new FieldPrinter[schema.size()];
    Arrays.setAll(
        printers, i -> new FieldPrinter(schema.get(i), dialect, checked, context.warnings()));
    return (batch, row, out) -> {
      for (int i = 0; i < printers.length; i++) {
        for (int at = 0; i > 0 && at < separator.length; at++) {
          out.write(separator[at]);
        }
        Vector column = batch.column(i);
        if (this == JSON_NESTED && column.type.isNested() && !column.isNull(row)) {
          Text json = Text.of(ValueText.print(column.get(row), column.type, dialect.zone()));
          printers[i].printString(json.bytes(), 0, json.length(), out);
        } else {
          printers[i].print(column, row, out);
        }
      }
    };
  }

  private Dialect dialect(StorageFormat storage, TaskContext context) {
    Dialect dialect = Dialect.of(storage, context.settings());
    return this == MULTI ? dialect.withSeparator((byte) 1) : dialect;
  }

  private byte[] separator(StorageFormat storage, Dialect dialect) {
    if (this != MULTI) {
      return new byte[] {dialect.separator(0)};
    }
    TableProperties properties = new TableProperties(storage);
    String separator = properties.text("field.delim", "");
    if (separator.isEmpty()) {
      throw properties.invalid("field.delim", "MultiDelimitSerDe needs a delimiter");
    }
    return separator.getBytes(StandardCharsets.UTF_8);
  }
}
