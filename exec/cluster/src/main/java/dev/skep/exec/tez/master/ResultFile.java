package dev.skep.exec.tez.master;

import dev.skep.exec.cluster.Serialized;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.tez.common.TezUtilsInternal;

/**
 * Writes what all the tasks of a graph report to one file, as an array of {@link
 * TaskMessage.Finished}. Of each task it takes the first attempt that did its work, whose files are
 * all closed. The client need not be reachable from the cluster, and reads one file however many
 * tasks there were.
 */
public final class ResultFile {
  /**
   * @param vertices how many the graph has
   */
  public record Plan(String path, int vertices) implements Serializable {}

  private final Plan plan;
  private final Map<String, Map<Integer, TaskMessage.Finished>> finished = new HashMap<>();
  private int finishedVertices;

  ResultFile(Plan plan) {
    this.plan = plan;
  }

  void add(TaskMessage.Finished task) throws IOException {
    Map<Integer, TaskMessage.Finished> vertex =
        finished.computeIfAbsent(task.vertex(), unused -> new TreeMap<>());
    if (vertex.putIfAbsent(task.task(), task) == null
        && vertex.size() == task.tasks()
        && ++finishedVertices == plan.vertices()) {
      write(
          finished.values().stream()
              .flatMap(tasks -> tasks.values().stream())
              .toArray(TaskMessage.Finished[]::new));
    }
  }

  private void write(TaskMessage.Finished[] tasks) throws IOException {
    Path path = new Path(plan.path());
    Path draft = path.suffix(".draft");
    try (OwnLogin login = OwnLogin.likeCurrent()) {
      FileSystem system = login.call(() -> path.getFileSystem(MasterConfiguration.INSTANCE));
      try (OutputStream out = system.create(draft)) {
        out.write(Serialized.write(tasks));
      }
      if (!system.rename(draft, path)) {
        throw new IOException("could not rename " + draft);
      }
    }
  }

  /** The session's configuration, which Tez does not show to a vertex's manager. */
  private static final class MasterConfiguration {
    static final Configuration INSTANCE = read();

    private static Configuration read() {
      try {
        Configuration configuration = new Configuration();
        TezUtilsInternal.addUserSpecifiedTezConfiguration(
            configuration,
            TezUtilsInternal.readUserSpecifiedTezConfiguration(".").getConfKeyValuesList());
        return configuration;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
