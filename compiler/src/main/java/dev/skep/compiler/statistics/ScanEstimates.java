package dev.skep.compiler.statistics;

import dev.skep.exec.format.ComputedRows;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.type.DataType;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.plan.Scan;
import dev.skep.tables.layout.PartitionFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a scan from its files' sizes and the summaries of a few of them. What a table records
 * of all its files, as Iceberg's manifests do, goes before that.
 */
final class ScanEstimates {
  private static final int SAMPLED_FILES = 4;

  private final List<PartitionFiles> partitions;
  private final List<FileSummary> sample;
  private final @Nullable FileStatistics recorded;
  private final ColumnEstimate.Origin origin;

  private ScanEstimates(Scan scan, TableFiles files) {
    partitions = files.of(scan);
    sample = sample(scan, files);
    double bytes = partitions.stream().mapToLong(PartitionFiles::bytes).sum();
    double sampledBytes = sample.stream().mapToLong(FileSummary::bytes).sum();
    double sampledRows = sample.stream().mapToLong(FileSummary::rows).sum();
    recorded = partitions.isEmpty() ? null : partitions.get(0).recorded();
    double rows =
        recorded != null ? recorded.rows() : sampledRows * bytes / Math.max(1, sampledBytes);
    origin = new ColumnEstimate.Origin(Math.max(1, Math.rint(rows)));
  }

  static Estimate of(Scan scan, TableFiles files) {
    ScanEstimates table = new ScanEstimates(scan, files);
    Map<Column, ColumnEstimate> columns = new HashMap<>();
    for (int i = 0; i < scan.output().size(); i++) {
      columns.put(scan.output().get(i), table.column(scan.fields().get(i)));
    }
    return new Estimate(
        table.origin.rows() * files.settings().get(StatisticsSettings.ROWS_FACTOR), columns);
  }

  /** Evenly spaced files, the first and the last among them, since sorted data ends there. */
  private List<FileSummary> sample(Scan scan, TableFiles files) {
    List<Integer> wanted =
        scan.fields().stream()
            .filter(field -> field.source() == ScanField.Source.DATA)
            .map(ScanField::index)
            .toList();
    List<Supplier<FileSummary>> all = new ArrayList<>();
    for (PartitionFiles partition : partitions) {
      for (TableFile file : partition.files()) {
        if (file.entry().length() > 0 && !(file.reading() instanceof ComputedRows)) {
          all.add(
              () -> FileSummary.of(file, partition, wanted, files.settings(), files.summaries()));
        }
      }
    }
    int count = Math.min(SAMPLED_FILES, all.size());
    return IntStream.range(0, count)
        .mapToObj(i -> all.get(i * (all.size() - 1) / Math.max(1, count - 1)).get())
        .toList();
  }

  private ColumnEstimate column(ScanField field) {
    DataType type = field.field().type();
    return switch (field.source()) {
      case DATA -> dataColumn(field.index(), type);
      case PARTITION ->
          ColumnEstimate.ofValues(
              partitions.stream().map(each -> each.values().get(field.index())), type, origin);
      case FILE_NAME -> ColumnEstimate.opaque(partitions.size(), type, origin);
      case OFFSET, POSITION, LAYOUT -> ColumnEstimate.opaque(origin.rows(), type, origin);
    };
  }

  private ColumnEstimate dataColumn(int index, DataType type) {
    Range range = null;
    double summedSpans = 0;
    double rows = 0;
    double nulls = 0;
    double bytes = 0;
    double summedDistinct = 0;
    double mostDistinct = 0;
    boolean counted = true;
    for (FileSummary file : sample) {
      ColumnStatistics column = file.columns().get(index);
      if (column == null) {
        continue;
      }
      Range inFile = Range.between(column.min(), column.max());
      range = range == null ? inFile : range.span(inFile);
      summedSpans += inFile.length();
      rows += file.rows();
      nulls += Math.max(0, column.nulls());
      bytes += file.rows() * ColumnEstimate.width(type, column.averageBytes());
      counted &= column.distinct() >= 0;
      summedDistinct += column.distinct();
      mostDistinct = Math.max(mostDistinct, (double) column.distinct());
    }
    if (range == null || rows == 0) {
      return ColumnEstimate.opaque(origin.rows(), type, origin);
    }
    // Writers give up on a dictionary, and so on counting, when most values differ.
    double distinct = origin.rows();
    if (counted) {
      boolean filesDiffer = summedDistinct > rows / 2 || summedSpans < 1.1 * range.length();
      distinct = filesDiffer ? summedDistinct * origin.rows() / rows : mostDistinct;
    }
    double nullShare = nulls / rows;
    if (recorded != null && index < recorded.columns().size()) {
      ColumnStatistics all = recorded.columns().get(index);
      range = all.min() == null ? range : Range.between(all.min(), all.max());
      nullShare = all.nulls() < 0 ? nullShare : Math.min(1, all.nulls() / origin.rows());
      distinct = all.distinct() < 0 ? distinct : all.distinct();
    }
    distinct = Math.max(1, Math.min(Math.min(distinct, origin.rows()), range.valuesOf(type)));
    return new ColumnEstimate(distinct, distinct, range, nullShare, bytes / rows, origin);
  }
}
