package dev.skep.exec.format.delimited;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Decodes records of fields, each column only when and where it is needed. */
public final class FieldDecoder implements SerDe.Decoder, Batch.Loader {
  private final FieldSplitter splitter;
  private final BadData badData;
  private final ColumnParser[] parsers;
  private final int[] fieldOfColumn;
  private final Batch batch;
  private final int width;
  private final int fields;
  private final boolean lastTakesRest;
  private final boolean expectsText;
  private byte[] data = Bytes.NONE;
  private int[] bounds = new int[0];

  public FieldDecoder(
      ReadRequest request, FieldSplitter splitter, Dialect dialect, BadData badData) {
    this.splitter = splitter;
    this.badData = badData;
    this.parsers = new ColumnParser[request.columns().size()];
    this.fieldOfColumn = new int[parsers.length];
    int needed = 0;
    boolean text = false;
    boolean binary = false;
    for (int i = 0; i < parsers.length; i++) {
      fieldOfColumn[i] = request.columns().get(i);
      Field field = request.schema().get(fieldOfColumn[i]);
      parsers[i] = ColumnParser.of(field, dialect, badData);
      needed = Math.max(needed, fieldOfColumn[i] + 1);
      text |= field.type().isCharacter();
    }
    for (Field field : request.schema()) {
      binary |= field.type() == PrimitiveType.BINARY || field.type().isNested();
    }
    this.fields = needed;
    this.width = request.schema().size();
    this.lastTakesRest = dialect.lastColumnTakesRest();
    this.expectsText = text && !binary && dialect.separator(0) >= 0;
    this.batch = new Batch(parsers.length, this);
  }

  @Override
  public Batch decode(Records records) {
    badData.locateBy(records::locate);
    if (width > 1) {
      reportBlankRecords(records);
    }
    if (expectsText) {
      Utf8Check.report(records, badData);
    }
    if (fields > 0) {
      split(records);
    }
    data = records.data;
    batch.advance(records.count);
    return batch;
  }

  @Override
  public Vector load(int column, int @Nullable [] rows, int count) {
    Cells cells = new Cells(data, bounds, fieldOfColumn[column], fields + 1, splitter.gap());
    return parsers[column].parse(cells, batch.size(), rows, count);
  }

  private void split(Records records) {
    int stride = fields + 1;
    if (bounds.length < records.count * stride) {
      bounds = new int[Math.max(records.count * stride, 2 * bounds.length)];
    }
    for (int row = 0; row < records.count; row++) {
      splitter.split(records, row, bounds, row * stride, fields);
    }
    if (fields == width) {
      for (int row = 0; row < records.count; row++) {
        int last = row * stride + fields;
        if (bounds[last] <= records.ends[row]) {
          overrun(records, row, last);
        }
      }
    }
  }

  /**
   * A record has more fields than the table. One empty field, as many tools write, is no surprise.
   */
  private void overrun(Records records, int row, int last) {
    int end = records.ends[row];
    if (lastTakesRest) {
      bounds[last] = end + splitter.gap();
    } else if (bounds[last] < end) {
      badData.extraFields(row, new Text(records.data, bounds[last], end - bounds[last]));
    }
  }

  private void reportBlankRecords(Records records) {
    for (int row = 0; row < records.count; row++) {
      if (records.starts[row] == records.ends[row]) {
        badData.reportHarmless("blank lines became rows", row, Text.EMPTY);
      }
    }
  }
}
