package dev.skep.exec.format.serde;

import dev.skep.exec.format.delimited.FieldSplitter;
import dev.skep.exec.format.record.BadData;
import dev.skep.exec.format.record.Records;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Text;

/**
 * Finds CSV fields and takes their quotes off, in place. Stray quotes and escapes come out as they
 * do from Hive's parser, OpenCSV 2.3.
 */
final class CsvSplitter implements FieldSplitter {
  private final CsvSyntax syntax;
  private final byte quote;
  private final byte escape;
  private final BadData badData;

  private byte[] data = Bytes.NONE;
  private int lineStart;
  private int end;
  private int read;
  private int written;

  CsvSplitter(CsvSyntax syntax, BadData badData) {
    this.syntax = syntax;
    this.quote = syntax.quote;
    this.escape = syntax.escape;
    this.badData = badData;
  }

  @Override
  public void split(Records records, int row, int[] bounds, int at, int fields) {
    data = records.data;
    lineStart = records.starts[row];
    end = records.ends[row];
    written = lineStart;
    read = lineStart == end ? end + 1 : lineStart;
    bounds[at] = written;
    for (int field = 1; field <= fields; field++) {
      if (read <= end && !copyField(row)) {
        written = bounds[at + field - 1];
        badData.report("CSV fields whose quote does not close became NULL", row, Text.EMPTY);
      }
      bounds[at + field] = written;
    }
    // What was not asked for stays a part of the record, next to the rest.
    int rest = Math.max(end - read, -1);
    System.arraycopy(data, Math.min(read, end), data, written, Math.max(rest, 0));
    records.ends[row] = written + rest;
  }

  @Override
  public int gap() {
    return 1;
  }

  /** Copies a field and passes its separator; false if its quote is left open. */
  private boolean copyField(int row) {
    int rawStart = read;
    int start = written;
    boolean quoted = false;
    boolean inField = false;
    for (; read < end && (quoted || !syntax.isSeparator(data, read)); read++) {
      byte b = data[read];
      if (b != quote && b != escape) {
        data[written++] = b;
        inField = true;
      } else if ((quoted || inField)
          && read + 1 < end
          && (data[read + 1] == quote || (b == escape && data[read + 1] == escape))) {
        data[written++] = data[++read];
      } else if (b == escape) {
        badData.report("CSV escape characters before ordinary ones were dropped", row, Text.EMPTY);
      } else {
        if (read > rawStart
            && read - lineStart > 2
            && read + 1 < end
            && !syntax.isSeparator(data, read + 1)) {
          keepInnerQuote(start);
        }
        quoted = !quoted;
        inField = !inField;
      }
    }
    read += syntax.separator.length;
    written++;
    return !quoted;
  }

  /** A quote in the middle of a field stays, unless only blanks came before it; then they go. */
  private void keepInnerQuote(int start) {
    int at = start;
    while (at < written && (data[at] == ' ' || data[at] == '\t')) {
      at++;
    }
    if (at == written && written > start) {
      written = start;
    } else {
      data[written++] = quote;
    }
  }
}
