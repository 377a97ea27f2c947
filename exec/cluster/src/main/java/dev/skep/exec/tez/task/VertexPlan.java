package dev.skep.exec.tez.task;

import dev.skep.exec.storage.Locations;
import java.io.Serializable;
import java.util.Map;

/**
 * What every task of a vertex is sent.
 *
 * @param statement tells one statement's tasks from the next one's
 * @param settings the serialized {@link ShippedSettings}, read once for a statement
 * @param work the serialized {@link VertexWork}, which cannot be read without the user's jars
 * @param parts what the work and the tasks' sources refer to; see {@link SharedPart}
 * @param folder the graph's, for stored rows and failures
 * @param round the number of the graph in its statement, which makes attempts' names unique
 * @param collector the vertex that gathers the results
 */
public record VertexPlan(
    String statement,
    byte[] settings,
    byte[] work,
    Map<String, byte[]> parts,
    String folder,
    int round,
    String collector)
    implements Serializable {
  /**
   * Before a key in a session's configuration that its first statement had set: the site's own
   * value, or nothing.
   */
  public static final String SITE_VALUE = "skep.site.";

  /** Where a job's tasks store their rows. */
  public static String rows(String folder, int job) {
    return Locations.child(folder, "job-" + job);
  }

  /** Where an attempt says why it failed. */
  public static String failures(String folder) {
    return Locations.child(folder, "failures");
  }
}
