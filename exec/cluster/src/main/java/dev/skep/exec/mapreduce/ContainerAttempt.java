package dev.skep.exec.mapreduce;

import dev.skep.exec.block.BatchCodec;
import dev.skep.exec.cluster.AttemptResult;
import dev.skep.exec.cluster.BlockFile;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.cluster.ShuffleKey;
import dev.skep.exec.cluster.TaskFailures;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.task.Exchange;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.vector.Batch;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.security.Credentials;

/** One attempt at a task in a container: its surroundings, its blocks and how it ended. */
final class ContainerAttempt implements Exchange {
  interface Work {
    void run(TaskPlan plan, TaskContext context) throws IOException, InterruptedException;
  }

  private final TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> hadoop;
  private final TaskAttemptID id;
  private final boolean reducing;
  private final int index;
  private final TaskPlan plan;
  private final JobFolder folder;
  private final BlockFile.Writer stored;
  private int shuffled;

  ContainerAttempt(TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> hadoop, int index)
      throws IOException {
    this.hadoop = hadoop;
    this.id = hadoop.getTaskAttemptID();
    this.reducing = id.getTaskType() == TaskType.REDUCE;
    this.index = index;
    this.plan = Serialized.read(Files.readAllBytes(Path.of(TaskPlan.LINK)), TaskPlan.class);
    this.folder =
        JobFolder.of(hadoop.getConfiguration(), settingsHere(plan, hadoop.getCredentials()));
    this.stored = new BlockFile.Writer(folder.rows(id), folder.settings());
  }

  void run(Work work) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    try (URLClassLoader users = plan.settings().userClasses()) {
      thread.setContextClassLoader(users);
      folder.publishResult(id, reducing, index, attempt(work));
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      try {
        String memoryKey = reducing ? "mapreduce.reduce.memory.mb" : "mapreduce.map.memory.mb";
        folder.publishFailure(id, TaskFailures.explain(e, id.toString(), memoryKey));
      } catch (IOException | SkepException unpublished) {
        e.addSuppressed(unpublished);
      }
      throw new IOException(e);
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  @Override
  public int partitions() {
    return reducing ? 0 : hadoop.getNumReduceTasks();
  }

  @Override
  public void shuffle(int partition, int tag, Batch block) {
    try {
      hadoop.write(
          new ShuffleKey(partition, tag, index, shuffled++).toWritable(),
          new BytesWritable(BatchCodec.encode(block)));
    } catch (IOException e) {
      throw FileErrors.unwritable("the shuffle", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }

  @Override
  public void store(Batch block) {
    stored.accept(block);
  }

  private AttemptResult attempt(Work work) throws IOException, InterruptedException {
    long began = System.nanoTime();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    TaskEnvironment environment =
        new TaskEnvironment(
            folder.settings(), MemoryBudget.ofHeap(), () -> temporary, this::showLife);
    String name = "j" + plan.job() + (reducing ? "_r" : "_m") + index + "_" + id.getId();
    try (stored;
        TaskContext context = new TaskContext(environment, index, name, this)) {
      work.run(plan, context);
      TaskFailures.loseIfAsked(id.getId(), context.settings());
      long millis = (System.nanoTime() - began) / 1_000_000;
      return new AttemptResult(context.toReport(), millis, stored.written());
    }
  }

  /** Never cancelled: YARN ends a container by killing it. */
  private boolean showLife() {
    hadoop.progress();
    return false;
  }

  private static Settings settingsHere(TaskPlan plan, Credentials credentials) {
    Map<String, String> values = plan.settings().here(credentials);
    plan.copyLinks()
        .forEach((path, link) -> values.put(Locations.localCopyKey(path), Locations.local(link)));
    return new Settings(values);
  }
}
