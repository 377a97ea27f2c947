package dev.skep.exec.format.parquet;

import dev.skep.exec.format.FileKind;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.RangeInput;
import dev.skep.exec.format.time.TimeRules;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.value.Bytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** What the end of a file says about it. */
record Footer(
    SchemaNode schema,
    List<RowGroup> rowGroups,
    List<ColumnOrder> columnOrders,
    CreatedBy createdBy,
    TimeRules timeRules) {
  static final String MAGIC = "PAR1";

  /** The footer's length and the magic. */
  private static final int TRAILER = 8;

  static Footer read(InputFile input, long length, Settings settings) throws IOException {
    byte[] trailer = new byte[TRAILER];
    if (length >= MAGIC.length() + TRAILER) {
      input.readFully(length - TRAILER, trailer, 0, TRAILER);
    }
    String magic = new String(trailer, Integer.BYTES, MAGIC.length(), StandardCharsets.US_ASCII);
    if (magic.equals("PARE")) {
      throw new BadFileException("encrypted Parquet files are not supported");
    } else if (!magic.equals(MAGIC)) {
      throw BadFileException.notA(FileKind.PARQUET, input);
    }
    int size = Bytes.halfWord(trailer, 0);
    RangeInput footer = new RangeInput(input, length - TRAILER - size, size);
    footer.take(size); // One read, and not one for each few fields.
    footer.seek(length - TRAILER - size);
    FileMetaData metadata;
    try {
      metadata = Util.readFileMetaData(footer, size);
    } catch (IOException e) {
      throw ThriftErrors.explain(e, "the footer");
    }

    Map<String, String> notes = new HashMap<>();
    if (metadata.isSetKey_value_metadata()) {
      for (KeyValue note : metadata.key_value_metadata) {
        notes.put(note.key, note.value);
      }
    }
    CreatedBy createdBy = new CreatedBy(Objects.requireNonNullElse(metadata.created_by, ""));
    return new Footer(
        SchemaNode.root(metadata.schema),
        metadata.row_groups,
        Objects.requireNonNullElse(metadata.column_orders, List.of()),
        createdBy,
        FooterTimes.ofFile(notes, createdBy, settings));
  }
}
