package dev.skep.exec.cluster;

import dev.skep.exec.job.Source;
import dev.skep.exec.local.LocalSource;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import java.io.IOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A statement's or a session's folder on the cluster's file system, below one that only its user
 * can enter.
 */
public final class Scratch {
  private static final FsPermission SHARED = new FsPermission("1777");
  private static final FsPermission PRIVATE = new FsPermission("700");

  private final TaskEnvironment environment;
  private final Settings settings;
  private final Configuration configuration;
  private final String userFolder;
  private final String folder;
  private final Volume volume;
  private final IdentityHashMap<Source, Source> exported = new IdentityHashMap<>();
  private final Map<String, String> uploaded = new HashMap<>();
  private int names;

  private Scratch(String kind, TaskEnvironment environment, Configuration configuration) {
    this.environment = environment;
    this.settings = environment.settings();
    this.configuration = configuration;
    String root = Locations.qualify(settings.get(CoreSettings.SCRATCH_DIRECTORY), settings);
    try {
      this.userFolder = createUserFolder(new Path(root), configuration).toString();
    } catch (IOException e) {
      throw FileErrors.unwritable(root, e);
    }
    this.folder = Locations.child(userFolder, kind + "-" + UUID.randomUUID());
    this.volume = Volume.of(folder, settings);
  }

  public static Scratch ofStatement(TaskEnvironment environment, Configuration configuration) {
    return new Scratch("statement", environment, configuration);
  }

  public static Scratch ofSession(TaskEnvironment environment, Configuration configuration) {
    return new Scratch("session", environment, configuration);
  }

  public String folder() {
    return folder;
  }

  /** Whether a path lies on this folder's file system, which the nodes can surely reach. */
  public boolean isOnSameFileSystem(String path) {
    return Locations.root(path).equals(Locations.root(folder));
  }

  /** A source that a container can read: rows that this process holds are written out, once. */
  public synchronized Source export(Source source) {
    return source instanceof LocalSource ? exported.computeIfAbsent(source, this::write) : source;
  }

  /** A copy of a file or folder under a plain name that keeps its extension. */
  public synchronized String upload(String path) throws IOException {
    String copy = uploaded.get(path);
    if (copy == null) {
      copy = copy(path, newPath("added"));
      uploaded.put(path, copy);
    }
    return copy;
  }

  /** Copies a file or folder to a plain name that begins with {@code stem}, and returns it. */
  public String copy(String path, String stem) throws IOException {
    String copy = stem + "-" + Locations.name(path).replaceAll("[^\\w.]", "_");
    Path from = new Path(Locations.qualify(path, settings));
    Path to = new Path(copy);
    FileUtil.copy(
        from.getFileSystem(configuration),
        from,
        to.getFileSystem(configuration),
        to,
        false,
        configuration);
    return copy;
  }

  public void delete() {
    volume.delete(folder);
  }

  /** The uploaded archive, which outlives the statement. */
  String keep(Archive archive) throws IOException {
    return archive.upload(Locations.child(userFolder, "jars"), volume, environment.cancelled());
  }

  private Source write(Source source) {
    try (BlockFile.Writer writer = new BlockFile.Writer(newPath("rows"), settings);
        TaskContext context = new TaskContext(environment, 0, "export")) {
      source.read(context, writer);
      return writer.written();
    }
  }

  /** A path in the folder that nothing else uses. */
  public synchronized String newPath(String kind) {
    return Locations.child(folder, kind + "-" + ++names);
  }

  private static Path createUserFolder(Path root, Configuration configuration) throws IOException {
    FileSystem system = root.getFileSystem(configuration);
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    Path own = new Path(root, user);
    if (!system.exists(root)) {
      FileSystem.mkdirs(system, root, SHARED);
    }
    if (!system.exists(own)) {
      FileSystem.mkdirs(system, own, PRIVATE);
    }
    // Whoever can write here chooses the code that this user's tasks run.
    String owner = system.getFileStatus(own).getOwner();
    if (system instanceof DistributedFileSystem && !owner.equals(user)) {
      throw new IOException(own + " belongs to " + owner);
    }
    return own;
  }
}
