package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.AttemptResult;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/**
 * The files through which a job's client and tasks talk.
 *
 * <pre>
 * plan, splits        written by the client
 * attempts/           each attempt's stored rows, and its result until that is published
 * maps/N, reduces/N   the result of task N
 * failures/ATTEMPT    why an attempt failed
 * </pre>
 *
 * <p>A result names the files of its own attempt alone, and is published by one rename once they
 * are all closed. However many attempts finish, the client thus sees exactly one for each task.
 */
record JobFolder(String path, Settings settings) {
  /**
   * The folder that a job's configuration names, with its settings laid over that configuration.
   */
  static JobFolder of(Configuration configuration, Settings settings) {
    Map<String, String> values = new HashMap<>();
    configuration.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    values.putAll(settings.values());
    return new JobFolder(configuration.get(TaskPlan.FOLDER_KEY), new Settings(values));
  }

  String plan() {
    return file("plan");
  }

  String splits() {
    return file("splits");
  }

  String rows(TaskAttemptID attempt) {
    return file("attempts/" + attempt + ".rows");
  }

  void write(String file, Object value) throws IOException {
    byte[] bytes = Serialized.write(value);
    try (OutputStream out = volume().create(file)) {
      out.write(bytes);
    }
  }

  <T> T read(String file, Class<T> type) throws IOException {
    return Serialized.readReport(volume().readAll(file), type);
  }

  void publishResult(TaskAttemptID attempt, boolean reducing, int task, AttemptResult result)
      throws IOException {
    String target = phase(reducing) + "/" + task;
    try {
      publish(file("attempts/" + attempt + ".result"), target, result);
    } catch (SkepException e) {
      if (!volume().exists(target)) {
        throw e;
      }
    }
  }

  int finishedTasks(boolean reducing) {
    return names(phase(reducing)).size();
  }

  List<AttemptResult> results(boolean reducing, int tasks) throws IOException {
    List<AttemptResult> results = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      results.add(read(phase(reducing) + "/" + task, AttemptResult.class));
    }
    return results;
  }

  void publishFailure(TaskAttemptID attempt, SkepException failure) throws IOException {
    publish(file("attempts/" + attempt + ".failure"), file("failures/" + attempt), failure);
  }

  List<String> failedAttempts() {
    return names(file("failures"));
  }

  SkepException failure(String attempt) throws IOException {
    return read(file("failures/" + attempt), SkepException.class);
  }

  void delete() {
    volume().delete(path);
  }

  private void publish(String draft, String target, Object value) throws IOException {
    // A task that is being killed must not bring back the folder that its client has deleted.
    if (!volume().exists(plan())) {
      throw ErrorCode.CANCELLED.raise();
    }
    write(draft, value);
    volume().rename(draft, target);
  }

  private List<String> names(String directory) {
    return volume().list(directory).stream().map(FileEntry::name).toList();
  }

  private String phase(boolean reducing) {
    return file(reducing ? "reduces" : "maps");
  }

  private String file(String name) {
    return Locations.child(path, name);
  }

  private Volume volume() {
    return Volume.of(path, settings);
  }
}
