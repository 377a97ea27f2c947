package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.ClusterSettings;
import dev.skep.exec.cluster.JobFiles;
import dev.skep.exec.cluster.Locality;
import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Serialized;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.cluster.ShippedSettings;
import dev.skep.exec.cluster.TaskSecrets;
import dev.skep.exec.job.Job;
import dev.skep.exec.job.MapInput;
import dev.skep.exec.job.Reduce;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.value.Bytes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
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

  private final Job job;
  private final JobFolder folder;
  private final Scratch scratch;
  private final Shipment shipment;
  private final Settings settings;

  /** With the secrets, for the client's own use. */
  private final Configuration configuration;

  private final TaskSecrets secrets;

  Submission(Job job, JobFolder folder, Scratch scratch, Shipment shipment, Settings settings) {
    this.job = job;
    this.folder = folder;
    this.scratch = scratch;
    this.shipment = shipment;
    this.settings = settings;
    this.configuration = new JobConf(HadoopSettings.configuration(settings));
    this.secrets = new TaskSecrets(configuration);
  }

  /** Writes the job's files, and returns it ready to be submitted. */
  org.apache.hadoop.mapreduce.Job prepare(List<MapInput> maps, int reduces) throws IOException {
    var prepared = org.apache.hadoop.mapreduce.Job.getInstance(jobConfiguration(), name());
    prepared.setInputFormatClass(TaskInputFormat.class);
    prepared.setMapperClass(MapTask.class);
    prepared.setMapOutputKeyClass(BytesWritable.class);
    prepared.setMapOutputValueClass(BytesWritable.class);
    prepared.setPartitionerClass(KeyPartitioner.class);
    prepared.setReducerClass(ReduceTask.class);
    prepared.setNumReduceTasks(reduces);
    prepared.setOutputFormatClass(NullOutputFormat.class);
    writePlan(new DistributedFiles(prepared, scratch));
    writeSplits(maps);
    secrets.addTo(prepared.getCredentials());
    TokenCache.obtainTokensForNamenodes(prepared.getCredentials(), fileSystems(), configuration);
    return prepared;
  }

  /** What becomes job.xml. It has no site files behind it, from which a secret could return. */
  private JobConf jobConfiguration() {
    JobConf written = new JobConf(false);
    written.setClassLoader(configuration.getClassLoader());
    Set<String> redacted =
        new TreeSet<>(
            configuration.getTrimmedStringCollection(MRJobConfig.MR_JOB_REDACTED_PROPERTIES));
    for (Map.Entry<String, String> entry : configuration) {
      if (secrets.isWithheld(entry.getKey())) {
        redacted.add(entry.getKey());
      } else {
        written.set(entry.getKey(), entry.getValue());
      }
    }
    // The history also shows the site files of the application master's node.
    written.set(MRJobConfig.MR_JOB_REDACTED_PROPERTIES, String.join(",", redacted));
    written.set(TaskPlan.FOLDER_KEY, folder.path());
    written.setBoolean("mapreduce.client.genericoptionsparser.used", true);
    if (settings.isSet(ClusterSettings.QUEUE)) {
      written.setQueueName(settings.get(ClusterSettings.QUEUE));
    }
    // A scheduler that started this process with tokens needs them to outlive each job.
    if (System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) != null) {
      written.setBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
    }
    ContainerLaunch.configure(written, shipment, settings);
    return written;
  }

  private String name() {
    return ClusterSettings.jobName(settings) + " (job " + job.number() + ")";
  }

  private void writePlan(DistributedFiles files) throws IOException {
    files.addShipment(shipment);
    files.addScriptFiles(settings);
    files.addJars(settings.get(CoreSettings.ADDED_JARS));
    Reduce reduce = job.reduce();
    folder.write(
        folder.plan(),
        new TaskPlan(
            job.number(),
            ShippedSettings.of(settings, secrets),
            files.addCopies(JobFiles.paths(JobFiles.broadcast(job).map(scratch::export))),
            reduce == null ? Bytes.NONE : Serialized.write(reduce, scratch::export)));
    files.add(folder.plan(), TaskPlan.LINK);
  }

  private void writeSplits(List<MapInput> maps) throws IOException {
    TaskSplit[] splits = new TaskSplit[maps.size()];
    for (int i = 0; i < splits.length; i++) {
      MapInput map = maps.get(i);
      splits[i] =
          new TaskSplit(
              i,
              Serialized.write(map, scratch::export),
              map.weight(),
              Locality.hosts(map, settings, configuration));
    }
    folder.write(folder.splits(), splits);
  }

  /** With the default one, on which a user's function may open a file. */
  private Path[] fileSystems() {
    return Stream.concat(
            JobFiles.all(job), Stream.of(folder.path(), Locations.qualify("/", settings)))
        .map(Locations::root)
        .distinct()
        .map(root -> new Path(root + "/"))
        .toArray(Path[]::new);
  }
}
