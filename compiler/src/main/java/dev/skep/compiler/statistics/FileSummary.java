package dev.skep.compiler.statistics;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.FileStatistics;
import dev.skep.exec.format.FileStatistics.ColumnStatistics;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.tables.layout.PartitionFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a file's footer or a sample says of it.
 *
 * @param columns by index in the schema; only those that were asked for
 */
record FileSummary(long bytes, long rows, Map<Integer, ColumnStatistics> columns) {
  private static final int BYTES_PER_ROW_OF_UNREADABLE_FILE = 100;

  static FileSummary of(
      TableFile stored,
      PartitionFiles partition,
      List<Integer> wanted,
      Settings settings,
      FileSummaries recent) {
    FileEntry file = stored.entry();
    FileSummaries.Key key = new FileSummaries.Key(file, partition.format(), partition.schema());
    FileSummary known = recent.find(key);
    Map<Integer, ColumnStatistics> columns = known == null ? Map.of() : known.columns;
    List<Integer> missing =
        wanted.stream()
            .filter(index -> index < key.schema().size() && !columns.containsKey(index))
            .distinct()
            .toList();
    if (known != null && missing.isEmpty()) {
      return known;
    }
    Settings lenient = settings.with(CoreSettings.STRICT.key(), "false");
    try (TaskContext context = TaskContext.standalone(lenient)) {
      ReadRequest request =
          new ReadRequest(key.format(), key.schema(), missing, List.of(), stored.mapping());
      FileStatistics read = Formats.of(key.format()).statistics(file, request, context);
      Map<Integer, ColumnStatistics> merged = new HashMap<>(columns);
      for (int i = 0; i < missing.size(); i++) {
        merged.put(missing.get(i), read.columns().get(i));
      }
      FileSummary summary = new FileSummary(file.length(), read.rows(), merged);
      recent.keep(key, summary);
      return summary;
    } catch (SkepException reportedByTheScan) {
      return new FileSummary(
          file.length(), file.length() / BYTES_PER_ROW_OF_UNREADABLE_FILE, Map.of());
    }
  }
}
