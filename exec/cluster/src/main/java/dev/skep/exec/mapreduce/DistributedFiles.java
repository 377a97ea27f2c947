package dev.skep.exec.mapreduce;

import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.cluster.ShippedSettings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ApplicationClassLoader;

/** Fills a job's distributed cache. */
final class DistributedFiles {
  /** Each file costs every container some time; further ones are read where they lie. */
  private static final int MAX_COPIES = 64;

  /** What survives the lists of URIs in which Hadoop keeps the cache. */
  private static final Pattern PLAIN_PATH = Pattern.compile("[\\w/.:=@-]+");

  /** Hive's classes lie in Hadoop's package but come with the job. Logs go to the container's. */
  private static final String CLUSTER_CLASSES =
      ApplicationClassLoader.SYSTEM_CLASSES_DEFAULT + ",-org.apache.hadoop.hive.,org.slf4j.";

  private final Job job;
  private final Scratch scratch;

  DistributedFiles(Job job, Scratch scratch) {
    this.job = job;
    this.scratch = scratch;
  }

  /**
   * Tasks load Skep's jars in a class loader of their own, which takes only Hadoop from the
   * cluster.
   */
  void addShipment(Shipment shipment) throws IOException {
    for (Map.Entry<String, String> archive : shipment.archives().entrySet()) {
      job.addCacheArchive(linked(archive.getValue(), archive.getKey()));
    }
    job.getConfiguration().setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
    job.getConfiguration()
        .set(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES, CLUSTER_CLASSES);
  }

  void addScriptFiles(Settings settings) throws IOException {
    for (String file : settings.get(CoreSettings.ADDED_FILES)) {
      add(scratch.upload(file), Locations.name(file));
    }
    for (String archive : settings.get(CoreSettings.ADDED_ARCHIVES)) {
      job.addCacheArchive(linked(scratch.upload(archive), Locations.name(archive)));
    }
  }

  void addJars(List<String> jars) throws IOException {
    for (int i = 0; i < jars.size(); i++) {
      add(scratch.upload(jars.get(i)), ShippedSettings.jarLink(i));
    }
  }

  /**
   * Returns the link of each file that was taken. A node manager may have neither the driver nor
   * the keys of another file system.
   */
  Map<String, String> addCopies(Stream<String> paths) throws IOException {
    Map<String, String> links = new HashMap<>();
    for (String path :
        paths
            .distinct()
            .filter(scratch::isOnSameFileSystem)
            .filter(PLAIN_PATH.asMatchPredicate())
            .limit(MAX_COPIES)
            .toList()) {
      links.put(path, add(path, "skep-copy-" + links.size()));
    }
    return links;
  }

  String add(String path, String link) throws IOException {
    job.addCacheFile(linked(path, link));
    return link;
  }

  private static URI linked(String path, String link) throws IOException {
    URI file = new Path(path).toUri();
    try {
      return new URI(file.getScheme(), file.getAuthority(), file.getPath(), null, link);
    } catch (URISyntaxException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
