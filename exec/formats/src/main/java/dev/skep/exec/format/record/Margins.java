package dev.skep.exec.format.record;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.StorageFormat;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Leaves out a file's header and footer. The footer is found by holding records back. */
public final class Margins implements RecordSource {
  private static final String HEADER = "skip.header.line.count";
  private static final String FOOTER = "skip.footer.line.count";

  private final RecordSource source;
  private final int footer;
  private final Deque<byte[]> heldBack = new ArrayDeque<>();
  private final ByteBuilder bytes = new ByteBuilder();
  private int header;

  private Margins(RecordSource source, int header, int footer) {
    this.source = source;
    this.header = header;
    this.footer = footer;
  }

  public static boolean areDeclared(StorageFormat storage) {
    TableProperties properties = new TableProperties(storage);
    return properties.count(HEADER) > 0 || properties.count(FOOTER) > 0;
  }

  /** The first record always belongs to the first split, but the second need not. */
  static boolean allowSplitting(StorageFormat storage) {
    TableProperties properties = new TableProperties(storage);
    return properties.count(HEADER) <= 1 && properties.count(FOOTER) == 0;
  }

  public static RecordSource trim(RecordSource source, StorageFormat storage, boolean firstSplit) {
    TableProperties properties = new TableProperties(storage);
    int header = firstSplit ? properties.count(HEADER) : 0;
    int footer = properties.count(FOOTER);
    return header == 0 && footer == 0 ? source : new Margins(source, header, footer);
  }

  @Override
  public @Nullable Records next() throws IOException {
    for (Records records = source.next(); records != null; records = source.next()) {
      if (header > 0) {
        int dropped = Math.min(header, records.count);
        records.dropFirst(dropped);
        header -= dropped;
      }
      Records kept = footer == 0 ? records : withoutFooter(records);
      if (kept.count > 0) {
        return kept;
      }
    }
    return null;
  }

  private Records withoutFooter(Records records) {
    Records kept = new Records(records.origin());
    kept.skipped = records.skipped - heldBack.size();
    bytes.clear();
    for (int row = 0; row < records.count; row++) {
      heldBack.add(records.text(row).toByteArray());
      if (heldBack.size() > footer) {
        int start = bytes.size();
        bytes.write(heldBack.remove());
        kept.add(start, bytes.size());
        bytes.write('\n');
      }
    }
    kept.data = bytes.array();
    return kept;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
