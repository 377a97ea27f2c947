package dev.skep.exec.cluster;

import dev.skep.exec.job.Job;
import dev.skep.exec.job.JobSettings;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.job.Source;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.List;

/** How a cluster's runner cuts a job into tasks. */
public record TaskSizes(Settings settings) {
  /** Each task costs the application master memory, and each reduce task a fetch. */
  private static final long MAX_MAP_TASKS = 20_000;

  /** The tasks of one of a job's maps. Rows that this process holds are written out first. */
  public List<MapInput> mapTasks(Job job, MapInput map, Scratch scratch) {
    List<Source> sources = map.sources().stream().map(scratch::export).toList();
    long limit = Math.max(bytes(ClusterSettings.MAP_BYTES), job.weight() / MAX_MAP_TASKS + 1);
    return new MapInput(sources, map.step(), map.divisible()).divide(limit, settings);
  }

  /** The reduce tasks for so much input, unless the plan or the user demands a number. */
  public int reduceTasks(Reduce reduce, long bytes) {
    long wanted = Math.min(bytes / reduceBytes() + 1, settings.get(JobSettings.MAX_REDUCE_TASKS));
    return reduce.tasks() > 0 ? reduce.tasks() : (int) Math.max(1, wanted);
  }

  /** The input that one reduce task should get. */
  public long reduceBytes() {
    return bytes(ClusterSettings.REDUCE_BYTES);
  }

  private long bytes(Setting<Long> hadoopSetting) {
    long chosen = settings.get(JobSettings.TASK_BYTES);
    return chosen > 0 ? chosen : Math.max(1, settings.get(hadoopSetting));
  }
}
