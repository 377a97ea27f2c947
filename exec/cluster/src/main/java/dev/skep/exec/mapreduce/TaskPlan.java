package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.ShippedSettings;
import dev.skep.exec.job.Reduce;
import java.io.Serializable;
import java.util.Map;

/**
 * What all tasks of a job need to know. Links are names in a container's working directory.
 *
 * @param copyLinks the link of each file that the distributed cache holds, by the file's path
 * @param reduce the serialized {@link Reduce}, if any, which cannot be read without the user's jars
 */
record TaskPlan(int job, ShippedSettings settings, Map<String, String> copyLinks, byte[] reduce)
    implements Serializable {
  static final String LINK = "skep-plan";

  /** The key of the {@link JobFolder} in the job's configuration. */
  static final String FOLDER_KEY = "skep.job.folder";
}
