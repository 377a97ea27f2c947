package dev.skep.exec.format.record;

import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.exec.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Estimates the contents of a file that keeps no statistics, from a few thousand of its rows. */
public final class Sample implements BatchSink {
  private static final int WINDOWS = 16;
  private static final int WINDOW_BYTES = 1 << 15;

  /** The rows whose values are looked at, in all windows together. */
  private static final int INSPECTED_ROWS = 1 << 13;

  /** A wide table has fewer rows looked at. */
  private static final int INSPECTED_VALUES = 1 << 18;

  /** Enough rows that a reader's read-ahead is a small part of the bytes that they took. */
  private static final int HEAD_ROWS = 1 << 16;

  private final List<ColumnSample> columns = new ArrayList<>();
  private long rows;
  private int toInspect;

  private Sample(ReadRequest request) {
    request.columns().forEach(unused -> columns.add(new ColumnSample()));
  }

  /** Reads small splits, evenly from the first byte to the last. */
  public static FileStatistics spread(
      FileFormat format, FileEntry file, ReadRequest request, TaskContext context) {
    Sample sample = new Sample(request);
    boolean whole = file.length() <= WINDOWS * WINDOW_BYTES;
    long window = whole ? file.length() / WINDOWS + 1 : WINDOW_BYTES;
    try (TaskContext quiet = quiet(context)) {
      for (int i = 0; i < WINDOWS; i++) {
        long start = whole ? i * window : (file.length() - window) * i / (WINDOWS - 1);
        if (start < file.length()) {
          sample.toInspect = sample.inspectedRows() / WINDOWS;
          format.read(new FileSplit(file, start, window), request, quiet, sample);
        }
      }
    }
    return sample.scaledBy(whole ? 1 : (double) file.length() / (WINDOWS * window));
  }

  /** Reads the first rows, and scales by the share of the file that they took. */
  public static FileStatistics head(
      FileFormat format, FileEntry file, ReadRequest request, TaskContext context) {
    Sample sample = new Sample(request);
    sample.toInspect = sample.inspectedRows();
    try (TaskContext quiet = quiet(context)) {
      format.read(new FileSplit(file, 0, file.length()), request, quiet, new Head(sample));
      long read = quiet.toReport().counters().getOrDefault(TaskContext.BYTES_READ, file.length());
      return sample.scaledBy(
          sample.rows < HEAD_ROWS ? 1 : Math.max(1, (double) file.length() / read));
    }
  }

  private int inspectedRows() {
    return Math.max(WINDOWS, Math.min(INSPECTED_ROWS, INSPECTED_VALUES / (columns.size() + 1)));
  }

  /** Bad data is for the scan to report. */
  private static TaskContext quiet(TaskContext context) {
    return TaskContext.standalone(context.settings().with(CoreSettings.STRICT.key(), "false"));
  }

  @Override
  public void accept(Batch batch) {
    int inspected = Math.min(toInspect, batch.size());
    for (int i = 0; inspected > 0 && i < columns.size(); i++) {
      Vector vector = batch.column(i);
      for (int row = 0; row < inspected; row++) {
        columns.get(i).add(vector.get(row));
      }
    }
    toInspect -= inspected;
    rows += batch.size();
  }

  @Override
  public void finish() {}

  private FileStatistics scaledBy(double factor) {
    long total = Math.max(Math.round(rows * factor), factor > 1 ? 1 : 0);
    List<ColumnStatistics> estimates =
        columns.stream().map(column -> column.estimate(total)).toList();
    return new FileStatistics(total, estimates);
  }

  private record Head(Sample sample) implements BatchSink {
    @Override
    public void accept(Batch batch) {
      sample.accept(batch);
    }

    @Override
    public void finish() {}

    @Override
    public boolean wantsMore() {
      return sample.rows < HEAD_ROWS;
    }
  }
}
