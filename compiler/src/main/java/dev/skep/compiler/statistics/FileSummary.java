package dev.skep.compiler.statistics;

import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import java.util.List;
import java.util.Map;

/** What a file's size says of it. */
record FileSummary(long bytes, long rows, Map<Integer, ColumnStatistics> columns) {
  static FileSummary of(
      FileEntry file, PartitionFiles partition, List<Integer> wanted, Settings settings) {
    return new FileSummary(
        file.length(), file.length() / (8L * partition.schema().size()), Map.of());
  }
}
