package dev.skep.tables.iceberg.write;

import dev.skep.exec.task.TaskContext;
import java.io.Serializable;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.io.LocationProvider;

/**
 * Names the new files of one write. No two attempts ever get the same name. The names that are
 * given in the driver's process are remembered, so that a write that fails can delete its files.
 */
public final class NewLocations implements Serializable {
  private static final long serialVersionUID = 1;

  private final LocationProvider provider;
  private final transient Queue<String> given = new ConcurrentLinkedQueue<>();

  public NewLocations(LocationProvider provider) {
    this.provider = provider;
  }

  /**
   * @param suffix what the name ends in, with its extension
   */
  public String next(PartitionSpec spec, StructLike partition, String suffix, TaskContext context) {
    String name = "%05d-%s%s".formatted(context.taskIndex(), UUID.randomUUID(), suffix);
    String location =
        spec.isUnpartitioned()
            ? provider.newDataLocation(name)
            : provider.newDataLocation(spec, partition, name);
    given.add(location);
    return location;
  }

  /** A path on the file system that the files go to. */
  String sample() {
    return provider.newDataLocation("data");
  }

  public List<String> given() {
    return List.copyOf(given);
  }

  private Object readResolve() {
    return new NewLocations(provider);
  }
}
