package dev.skep.exec.input;

import dev.skep.exec.format.ColumnRange;
import dev.skep.exec.format.FileReading;
import dev.skep.exec.format.FileSplit;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableSplit;
import dev.skep.exec.hash.KeyFilter;
import dev.skep.exec.job.Source;
import dev.skep.exec.kernel.RuntimeFilter;
import dev.skep.exec.scan.TableReader;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.vector.BatchSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A range of one of a table's files. */
public record TableSource(Reading reading, TableSplit split) implements Source {
  /** Opening a file costs about as much as reading this many bytes. */
  private static final long OPENING_WEIGHT = 32 << 10;

  /** A column's page and decoders, and as much again for what becomes of it. */
  private static final long BYTES_PER_COLUMN = 64 << 10;

  /**
   * What all the sources of one scan have in common.
   *
   * @param filters joins' filters, which here skip partitions, row groups and pages
   * @param expansion how much larger the rows are than the files
   */
  public record Reading(
      List<ScanField> fields,
      List<ColumnRange> ranges,
      List<RuntimeFilter> filters,
      double expansion)
      implements Serializable {}

  @Override
  public void read(TaskContext context, BatchSink sink) {
    if (skipsPartition(context)) {
      return;
    }
    List<ColumnRange> ranges = new ArrayList<>(reading.ranges());
    for (RuntimeFilter filter : reading.filters()) {
      KeyFilter keys = filter.keys().open(context);
      ScanField field = reading.fields().get(filter.column());
      keys.range(filter.column(), field.field().type()).ifPresent(ranges::add);
    }
    TableReader.read(split, reading.fields(), ranges, context, sink);
  }

  @Override
  public long taskBytes() {
    return BYTES_PER_COLUMN * reading.fields().size();
  }

  /** Whether a join's filter lacks one of the partition's values, or all of the file's. */
  boolean skipsPartition(TaskContext context) {
    FileReading file = split.reading();
    for (RuntimeFilter filter : reading.filters()) {
      ScanField field = reading.fields().get(filter.column());
      if (field.source() == ScanField.Source.PARTITION
          && !filter.keys().open(context).mayContain(split.partitionValues().get(field.index()))) {
        return true;
      } else if (field.source() == ScanField.Source.DATA && file != null) {
        KeyFilter keys = filter.keys().open(context);
        ColumnRange range = keys.range(filter.column(), field.field().type()).orElse(null);
        if (!file.mayHold(field.index(), range, keys::mayContain)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public long weight() {
    return OPENING_WEIGHT + (long) (split.split().length() * reading.expansion());
  }

  @Override
  public List<Source> cut(long weight, Settings settings) {
    FileSplit whole = split.split();
    long wanted = Math.round(whole.length() * reading.expansion() / weight);
    // Each piece searches for its first record, so a multitude of tiny ones takes quadratic time.
    long pieces = Math.min(wanted, (long) Math.sqrt((double) whole.length()));
    if (pieces < 2 || !TableReader.splittable(split, reading.fields(), settings)) {
      return List.of(this);
    }
    long length = whole.length() / pieces + 1;
    List<Source> sources = new ArrayList<>();
    for (long start = 0; start < whole.length(); start += length) {
      TableSplit piece =
          split.withRange(whole.start() + start, Math.min(length, whole.length() - start));
      sources.add(new TableSource(reading, piece));
    }
    return sources;
  }

  @Override
  public Optional<FileSplit> location() {
    return Optional.of(split.split());
  }
}
