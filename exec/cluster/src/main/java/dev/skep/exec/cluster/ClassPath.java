package dev.skep.exec.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This process's class path, as far as containers need it.
 *
 * @param own Skep and its libraries, or the whole of a program that embeds it
 * @param added what {@code HADOOP_CLASSPATH} put after them
 */
record ClassPath(List<Path> own, List<Path> added) {
  /** The folder of Skep's jars, which {@code bin/skep} names. */
  private static final String LIBRARY_PROPERTY = "skep.lib";

  /** The jars in it speak to clients, which no container does. */
  private static final String SERVER_FOLDER = "server";

  static ClassPath ofProcess() {
    return of(System.getProperty("java.class.path"), System.getProperty(LIBRARY_PROPERTY));
  }

  static ClassPath of(String classPath, @Nullable String library) {
    Map<Boolean, List<Path>> entries =
        Stream.of(classPath.split(File.pathSeparator))
            .filter(entry -> !entry.isEmpty())
            .map(Path::of)
            .distinct()
            .filter(entry -> library == null || !entry.startsWith(Path.of(library, SERVER_FOLDER)))
            .filter(entry -> Files.isRegularFile(entry) || holdsCode(entry))
            .collect(
                Collectors.partitioningBy(entry -> library == null || entry.startsWith(library)));
    return new ClassPath(
        entries.getOrDefault(true, List.of()), entries.getOrDefault(false, List.of()));
  }

  /** Lays Skep out like a job jar. Hadoop's own jars may be left to the cluster. */
  void packOwn(Archive archive, boolean withHadoop) throws IOException {
    // A node starts a process for each file that it unpacks, so classes must not lie loose.
    Archive classes = new Archive("classes");
    for (int i = 0; i < own.size(); i++) {
      Path entry = own.get(i);
      if (Files.isDirectory(entry)) {
        classes.addFolder("", entry, file -> !file.endsWith("-site.xml"));
      } else if (withHadoop || !entry.getFileName().toString().startsWith("hadoop-")) {
        archive.add("lib/" + i + "-" + entry.getFileName(), entry);
      }
    }
    if (!classes.isEmpty()) {
      archive.add("lib/classes.jar", classes.asContent());
    }
  }

  /**
   * Returns the entries' names in the archive, in their order. Only code is taken from a folder,
   * which may also hold a site's passwords and keytabs.
   */
  List<String> packAdded(Archive archive) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path entry : added) {
      if (Files.isDirectory(entry)) {
        String name = String.valueOf(names.size());
        archive.addFolder(name, entry, ClassPath::isCode);
        names.add(name);
      } else {
        String name = names.size() + ".jar";
        archive.add(name, entry);
        names.add(name);
      }
    }
    return names;
  }

  private static boolean holdsCode(Path entry) {
    return Files.isDirectory(entry) && !Files.exists(entry.resolve("core-site.xml"));
  }

  private static boolean isCode(String file) {
    return file.endsWith(".class") || file.startsWith("META-INF/services/");
  }
}
