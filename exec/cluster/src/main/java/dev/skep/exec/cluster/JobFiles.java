package dev.skep.exec.cluster;

import dev.skep.exec.job.Job;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Source;
import java.util.stream.Stream;

/** The paths that a job touches. */
public final class JobFiles {
  private JobFiles() {}

  /** What the tasks read and the directories that they write. */
  public static Stream<String> all(Job job) {
    Stream<MapInput> readers = Stream.concat(job.maps().stream(), broadcasters(job));
    return Stream.concat(
        paths(readers.flatMap(map -> map.sources().stream())), job.outputs().stream());
  }

  /** What every task reads whole. */
  public static Stream<Source> broadcast(Job job) {
    return broadcasters(job).flatMap(producer -> producer.sources().stream());
  }

  public static Stream<String> paths(Stream<Source> sources) {
    return sources.flatMap(source -> source.location().stream()).map(split -> split.file().path());
  }

  private static Stream<MapInput> broadcasters(Job job) {
    return job.broadcasts().stream().flatMap(broadcast -> broadcast.producers().stream());
  }
}
