package dev.skep.exec.cluster;

import dev.skep.exec.format.FileSplit;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.ObjectStores;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;

/** Where a map task had best run. */
public final class Locality {
  private static final int HOSTS = 3;

  /** Each range costs a call to the name node, and many small ones have no place in common. */
  private static final int RANGES_ASKED = 8;

  private Locality() {}

  /** The hosts that hold the most bytes of the task's largest ranges. */
  public static String[] hosts(MapInput task, Settings settings, Configuration configuration)
      throws IOException {
    List<FileSplit> largest =
        task.sources().stream()
            .flatMap(source -> source.location().stream())
            .sorted(Comparator.comparingLong(FileSplit::length).reversed())
            .limit(RANGES_ASKED)
            .toList();
    Map<String, Long> bytes = new TreeMap<>();
    for (FileSplit range : largest) {
      Path path = new Path(range.file().path());
      if (ObjectStores.holds(range.file().path(), settings)) {
        continue;
      }
      for (BlockLocation block :
          path.getFileSystem(configuration)
              .getFileBlockLocations(path, range.start(), range.length())) {
        long overlap =
            Math.min(range.start() + range.length(), block.getOffset() + block.getLength())
                - Math.max(range.start(), block.getOffset());
        for (String host : block.getHosts()) {
          bytes.merge(host, overlap, Long::sum);
        }
      }
    }
    return bytes.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(HOSTS)
        .map(Map.Entry::getKey)
        .toArray(String[]::new);
  }
}
