package dev.skep.exec.format.record;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Lets a SerDe that speaks UTF-8 read and write records in {@code serialization.encoding}. */
record Transcoding(SerDe serDe, Charset charset) implements SerDe {
  private static final String ENCODING = "serialization.encoding";

  static SerDe around(SerDe serDe, StorageFormat storage) {
    TableProperties properties = new TableProperties(storage);
    String name = properties.text(ENCODING);
    if (name == null || !serDe.isText()) {
      return serDe;
    }
    Charset charset;
    try {
      charset = Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw properties.invalid(ENCODING, "unknown character set").causedBy(e);
    }
    if (!new String(new byte[] {'\n'}, charset).equals("\n")) {
      throw properties.invalid(
          ENCODING, "its line ends are not ASCII's; convert the files to UTF-8");
    }
    return charset.equals(StandardCharsets.UTF_8) ? serDe : new Transcoding(serDe, charset);
  }

  @Override
  public Decoder decoder(ReadRequest request, TaskContext context) {
    Decoder decoder = serDe.decoder(request, context);
    ByteBuilder bytes = new ByteBuilder();
    return records -> {
      Records utf8 = new Records(records.origin());
      utf8.skipped = records.skipped;
      bytes.clear();
      for (int row = 0; row < records.count; row++) {
        Text record = records.text(row);
        int start = bytes.size();
        bytes.write(new String(record.bytes(), record.start(), record.length(), charset));
        utf8.add(start, bytes.size());
        bytes.write('\n');
      }
      utf8.data = bytes.array();
      return decoder.decode(utf8);
    };
  }

  @Override
  public Encoder encoder(StorageFormat storage, List<Field> schema, TaskContext context) {
    Encoder encoder = serDe.encoder(storage, schema, context);
    return (batch, row, out) -> {
      int start = out.size();
      encoder.encode(batch, row, out);
      String record = new String(out.array(), start, out.size() - start, StandardCharsets.UTF_8);
      byte[] encoded = record.getBytes(charset);
      if (!new String(encoded, charset).equals(record)) {
        context
            .warnings()
            .add(
                "characters that " + charset + " lacks became '?'",
                () -> BadData.quote(Text.of(record)));
      }
      out.truncate(start);
      out.write(encoded);
    };
  }
}
