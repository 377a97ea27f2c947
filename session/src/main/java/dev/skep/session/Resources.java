package dev.skep.session;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.storage.FileErrors;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The jars, files and archives that a session has added, each as a path on the local disk. */
final class Resources implements AutoCloseable {
  /** Scripts add these only to reach a SerDe that Skep has built in. */
  private static final Pattern HIVE_SERDE_JAR =
      Pattern.compile("hive[-_](hcatalog|contrib|serde)[^/]*\\.jar$");

  enum Kind {
    JAR(CoreSettings.ADDED_JARS),
    FILE(CoreSettings.ADDED_FILES),
    ARCHIVE(CoreSettings.ADDED_ARCHIVES);

    private final Setting<List<String>> setting;

    Kind(Setting<List<String>> setting) {
      this.setting = setting;
    }

    /** From a word such as "jar" or "FILES". */
    static Optional<Kind> named(String word) {
      return Stream.of(values())
          .filter(kind -> word.equalsIgnoreCase(kind.name()) || word.equalsIgnoreCase(kind + "S"))
          .findFirst();
    }
  }

  /** Grows, so that a class keeps its identity when another jar is added. */
  private static final class JarLoader extends URLClassLoader {
    JarLoader() {
      super(new URL[0], HiveClasses.installed());
    }

    void add(String jar) {
      try {
        addURL(Path.of(jar).toUri().toURL());
      } catch (MalformedURLException e) {
        throw FileErrors.unreadable(jar, e);
      }
    }
  }

  private final Map<Kind, Map<String, String>> localByLocation = new EnumMap<>(Kind.class);
  private final Deque<JarLoader> loaders = new ArrayDeque<>(List.of(new JarLoader()));
  private final List<String> downloads = new ArrayList<>();
  private final KernelCache sharedKernels;
  private KernelCache kernels;

  Resources(KernelCache sharedKernels) {
    this.sharedKernels = sharedKernels;
    this.kernels = sharedKernels.seeing(loaders.getFirst());
  }

  /** The engine's kernels, and those that call classes of the added jars. */
  KernelCache kernels() {
    return kernels;
  }

  ClassLoader classLoader() {
    return loaders.getFirst();
  }

  /** Adds the jars, and the folders of jars, of {@code hive.aux.jars.path}. */
  void addAuxiliary(Settings settings) {
    for (String path :
        settings.get(SessionSettings.AUXILIARY_JARS).split(",|:(?!/{2})(?<!file:)")) {
      if (!path.isBlank()) {
        String location = locate(path.strip(), settings);
        Volume volume = Volume.of(location, settings);
        if (location.endsWith(".jar") || !volume.exists(location)) {
          add(Kind.JAR, location, settings);
        } else {
          volume
              .glob(Locations.child(location, "*.jar"))
              .forEach(jar -> add(Kind.JAR, jar.path(), settings));
        }
      }
    }
  }

  /** Returns false for a missing jar of Hive's own, which Skep does without. */
  boolean add(Kind kind, String path, Settings settings) {
    if (path.startsWith("ivy:")) {
      throw ErrorCode.UNSUPPORTED.raise("adding a jar by its ivy: coordinates");
    }
    String location = locate(path, settings);
    Volume volume = Volume.of(location, settings);
    if (!volume.exists(location)) {
      if (kind == Kind.JAR && HIVE_SERDE_JAR.matcher(path).find()) {
        return false;
      }
      throw ErrorCode.COMMAND_FAILED.raise("ADD " + kind, path + " does not exist");
    }
    if (location.contains(",")) {
      throw ErrorCode.INVALID_PATH.raise(path, "an added path cannot hold a comma");
    }
    String local = Locations.isLocal(location) ? location : download(volume, location);
    of(kind).put(location, local);
    if (kind == Kind.JAR) {
      loaders.getFirst().add(Locations.withoutRoot(local));
    }
    return true;
  }

  boolean has(Kind kind, String path, Settings settings) {
    return of(kind).containsKey(locate(path, settings));
  }

  /** Removes the given resources, or without any all of the kind. */
  void delete(Kind kind, List<String> paths, Settings settings) {
    if (paths.isEmpty()) {
      of(kind).clear();
    }
    paths.forEach(path -> of(kind).remove(locate(path, settings)));
    if (kind == Kind.JAR) {
      loaders.push(new JarLoader());
      kernels = sharedKernels.seeing(loaders.getFirst());
      list(kind).forEach(loaders.getFirst()::add);
    }
  }

  List<String> list(Kind kind) {
    return of(kind).values().stream().map(Locations::withoutRoot).toList();
  }

  /** The settings with the lists of resources in them, which is how tasks learn of these. */
  Settings listedIn(Settings settings) {
    Settings listed = settings;
    for (Kind kind : Kind.values()) {
      if (!of(kind).isEmpty()) {
        listed = listed.with(kind.setting.key(), String.join(",", of(kind).values()));
      }
    }
    return listed;
  }

  @Override
  public void close() {
    downloads.forEach(folder -> Volume.of(folder, Settings.EMPTY).delete(folder));
    try {
      for (JarLoader loader : loaders) {
        loader.close();
      }
    } catch (IOException e) {
      throw FileErrors.unreadable("the added jars", e);
    }
  }

  /** A user's path, which without a scheme is local whatever the default file system is. */
  static String locate(String path, Settings settings) {
    return path.contains(":/") ? Locations.qualify(path, settings) : Locations.local(path);
  }

  private Map<String, String> of(Kind kind) {
    return localByLocation.computeIfAbsent(kind, key -> new LinkedHashMap<>());
  }

  private String download(Volume volume, String location) {
    try {
      String folder = Locations.local(Files.createTempDirectory("skep-resource").toString());
      downloads.add(folder);
      String copy = Locations.child(folder, Locations.name(location));
      Volume local = Volume.of(copy, Settings.EMPTY);
      for (FileEntry file : volume.dataFiles(location)) {
        volume.copy(file.path(), local, copy + file.path().substring(location.length()));
      }
      return copy;
    } catch (IOException e) {
      throw FileErrors.unwritable("a copy of " + location, e);
    }
  }
}
