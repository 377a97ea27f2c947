package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.JobFiles;
import dev.skep.exec.cluster.Locality;
import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.value.Bytes;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Turns a job into a MapReduce job. Priority, tags and container sizes pass through as settings.
 */
final class Submission {
  private static final int NAME_LENGTH = 60;

  private final Job job;
  private final JobFolder folder;
  private final Scratch scratch;
  private final Settings settings;

  Submission(Job job, JobFolder folder, Scratch scratch, Settings settings) {
    this.job = job;
    this.folder = folder;
    this.scratch = scratch;
    this.settings = settings;
  }

  org.apache.hadoop.mapreduce.Job submit(List<MapInput> maps, int reduces) throws IOException {
    var submitted = org.apache.hadoop.mapreduce.Job.getInstance(configuration(), name());
    submitted.setInputFormatClass(TaskInputFormat.class);
    submitted.setMapperClass(MapTask.class);
    submitted.setMapOutputKeyClass(BytesWritable.class);
    submitted.setMapOutputValueClass(BytesWritable.class);
    submitted.setPartitionerClass(ShuffleKey.ByPartition.class);
    submitted.setReducerClass(ReduceTask.class);
    submitted.setNumReduceTasks(reduces);
    submitted.setOutputFormatClass(NullOutputFormat.class);
    writePlan(new DistributedFiles(submitted, scratch));
    writeSplits(maps, submitted.getConfiguration());
    TokenCache.obtainTokensForNamenodes(
        submitted.getCredentials(), fileSystems(), submitted.getConfiguration());
    try {
      submitted.submit();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
    return submitted;
  }

  private JobConf configuration() {
    JobConf configuration = new JobConf(HadoopSettings.configuration(settings));
    configuration.set(TaskPlan.FOLDER_KEY, folder.path());
    configuration.setBoolean("mapreduce.client.genericoptionsparser.used", true);
    if (settings.isSet(ClusterSettings.QUEUE)) {
      configuration.setQueueName(settings.get(ClusterSettings.QUEUE));
    }
    // A scheduler that started this process with tokens needs them to outlive each job.
    if (System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) != null) {
      configuration.setBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
    }
    String flags =
        "%s -Xss16m -Dfile.encoding=UTF-8 -Duser.timezone=%s "
            .formatted(String.join(" ", HiveClasses.JVM_FLAGS), ZoneId.systemDefault());
    String common = configuration.get("mapred.child.java.opts", "");
    for (String key :
        List.of(
            MRJobConfig.MAP_JAVA_OPTS,
            MRJobConfig.REDUCE_JAVA_OPTS,
            MRJobConfig.MR_AM_COMMAND_OPTS)) {
      configuration.set(key, flags + configuration.get(key, common));
    }
    return configuration;
  }

  private String name() {
    String name = settings.get(ClusterSettings.JOB_NAME);
    if (name.isEmpty()) {
      String text = Objects.requireNonNullElse(settings.get("hive.query.string"), "Skep");
      name = text.strip().replaceAll("\\s+", " ");
      name = name.length() > NAME_LENGTH ? name.substring(0, NAME_LENGTH) + "..." : name;
    }
    return name + " (job " + job.number() + ")";
  }

  private void writePlan(DistributedFiles files) throws IOException {
    files.addSkep();
    files.addScriptFiles(settings);
    Reduce reduce = job.reduce();
    folder.write(
        folder.plan(),
        new TaskPlan(
            job.number(),
            settings.with(
                CoreSettings.TIME_ZONE.key(), settings.get(CoreSettings.TIME_ZONE).getId()),
            files.addJars(settings.get(CoreSettings.ADDED_JARS)),
            files.addCopies(JobFiles.paths(JobFiles.broadcast(job).map(scratch::export))),
            reduce == null ? Bytes.NONE : Serialized.write(reduce, scratch::export)));
    files.add(folder.plan(), TaskPlan.LINK);
  }

  private void writeSplits(List<MapInput> maps, Configuration configuration) throws IOException {
    TaskSplit[] splits = new TaskSplit[maps.size()];
    for (int i = 0; i < splits.length; i++) {
      MapInput map = maps.get(i);
      splits[i] =
          new TaskSplit(
              i,
              Serialized.write(map, scratch::export),
              map.weight(),
              Locality.hosts(map, configuration));
    }
    folder.write(folder.splits(), splits);
  }

  private Path[] fileSystems() {
    return Stream.concat(JobFiles.all(job), Stream.of(folder.path()))
        .map(Locations::root)
        .distinct()
        .map(root -> new Path(root + "/"))
        .toArray(Path[]::new);
  }
}
