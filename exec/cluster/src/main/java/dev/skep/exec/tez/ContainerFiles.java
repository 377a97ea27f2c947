package dev.skep.exec.tez;

import dev.skep.exec.cluster.Scratch;
import dev.skep.exec.cluster.Shipment;
import dev.skep.exec.cluster.ShippedSettings;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;
import org.jspecify.annotations.Nullable;

/**
 * What YARN brings to a session's containers. An added file is uploaded once, and again if it has
 * changed, so statements that have added the same ones can share containers.
 */
final class ContainerFiles {
  private final Configuration configuration;
  private final String folder;
  private final Map<String, LocalResource> shipped = new HashMap<>();
  private final Map<List<Object>, LocalResource> added = new HashMap<>();
  private @Nullable LocalResource hive;

  /** Added files go to {@code folder}. */
  ContainerFiles(Shipment shipment, String folder, Configuration configuration) throws IOException {
    this.configuration = configuration;
    this.folder = folder;
    for (Map.Entry<String, String> archive : shipment.archives().entrySet()) {
      shipped.put(archive.getKey(), keptArchive(archive.getValue()));
    }
  }

  Map<String, LocalResource> ofMaster() {
    return new HashMap<>(shipped);
  }

  /** By their names in a container's working directory. */
  SortedMap<String, LocalResource> ofTasks(Settings settings, Scratch scratch) throws IOException {
    SortedMap<String, LocalResource> files = new TreeMap<>(shipped);
    if (Shipment.needsHive(settings)) {
      hive = hive == null ? keptArchive(Shipment.uploadHive(scratch)) : hive;
      files.put(Shipment.HIVE_LINK, hive);
    }
    List<String> jars = settings.get(CoreSettings.ADDED_JARS);
    for (int i = 0; i < jars.size(); i++) {
      files.put(
          ShippedSettings.jarLink(i),
          upload(jars.get(i), LocalResourceType.FILE, settings, scratch));
    }
    for (String file : settings.get(CoreSettings.ADDED_FILES)) {
      files.put(Locations.name(file), upload(file, LocalResourceType.FILE, settings, scratch));
    }
    for (String archive : settings.get(CoreSettings.ADDED_ARCHIVES)) {
      files.put(
          Locations.name(archive), upload(archive, LocalResourceType.ARCHIVE, settings, scratch));
    }
    return files;
  }

  /** Differs between any two sets of files. */
  static String fingerprint(SortedMap<String, LocalResource> files) {
    StringBuilder all = new StringBuilder();
    files.forEach(
        (link, file) ->
            all.append(link).append('\0').append(file.getResource().getFile()).append('\0'));
    return DigestUtils.sha256Hex(all.toString());
  }

  private LocalResource upload(
      String path, LocalResourceType type, Settings settings, Scratch scratch) throws IOException {
    String qualified = Locations.qualify(path, settings);
    Volume volume = Volume.of(qualified, settings);
    List<FileEntry> state = new ArrayList<>(volume.status(qualified).stream().toList());
    for (int i = 0; i < state.size(); i++) {
      if (state.get(i).directory()) {
        state.addAll(volume.list(state.get(i).path()));
      }
    }
    List<Object> version = List.of(qualified, type, state);
    LocalResource resource = added.get(version);
    if (resource == null) {
      String copy = scratch.copy(path, Locations.child(folder, UUID.randomUUID().toString()));
      resource = resource(copy, type, LocalResourceVisibility.APPLICATION);
      added.put(version, resource);
    }
    return resource;
  }

  /** A node keeps it for the user's later sessions too. */
  private LocalResource keptArchive(String path) throws IOException {
    return resource(path, LocalResourceType.ARCHIVE, LocalResourceVisibility.PRIVATE);
  }

  private LocalResource resource(
      String file, LocalResourceType type, LocalResourceVisibility visibility) throws IOException {
    Path path = new Path(file);
    FileStatus status = path.getFileSystem(configuration).getFileStatus(path);
    return LocalResource.newInstance(
        URL.fromPath(status.getPath()),
        type,
        visibility,
        status.getLen(),
        status.getModificationTime());
  }
}
