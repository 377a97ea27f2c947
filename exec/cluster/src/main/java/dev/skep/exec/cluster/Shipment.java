package dev.skep.exec.cluster;

import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The code that every container of a statement gets, and how to start it. Links are names in a
 * container's working directory.
 *
 * @param archives the path of each uploaded archive, by its link
 * @param addedClassPath what follows the cluster's own class path
 * @param environment makes the framework start {@code container-java.sh} in place of Java
 */
public record Shipment(
    Map<String, String> archives, List<String> addedClassPath, Map<String, String> environment) {
  /** Under this name it is on MapReduce's class path, yet unlike a real job jar it stays cached. */
  public static final String SKEP_LINK = "job.jar";

  public static final String HIVE_LINK = "skep-hive";

  /** The variable that lists Java homes on the node, to be tried before a shipped one. */
  public static final String NODE_JAVA = "SKEP_JAVA_HOME";

  private static final String JAVA_LINK = "skep-java";
  private static final String ADDED_LINK = "skep-classpath";

  /**
   * Uploads what is not there yet.
   *
   * @param javaOnNodes the user has named a Java on the nodes, so that none is shipped
   */
  public static Shipment upload(Scratch scratch, Settings settings, boolean javaOnNodes)
      throws IOException {
    Map<String, String> archives = new LinkedHashMap<>();
    Map<String, String> environment = new LinkedHashMap<>();
    environment.put("JAVA_HOME", "./" + SKEP_LINK);
    if (!javaOnNodes) {
      archives.put(JAVA_LINK, scratch.keep(JavaRuntime.archive(settings)));
      environment.put("SKEP_SHIPPED_JAVA", JAVA_LINK);
    }

    ClassPath classPath = ClassPath.ofProcess();
    Archive skep = new Archive("skep");
    skep.add(
        "bin/java",
        () -> Objects.requireNonNull(Shipment.class.getResourceAsStream("container-java.sh")));
    classPath.packOwn(skep);
    archives.put(SKEP_LINK, scratch.keep(skep));

    Archive added = new Archive("classpath");
    List<String> names = classPath.packAdded(added);
    if (!added.isEmpty()) {
      archives.put(ADDED_LINK, scratch.keep(added));
    }

    if (!settings.get(CoreSettings.ADDED_JARS).isEmpty()
        || !HiveClasses.installed().openedJars().isEmpty()) {
      Archive hive = new Archive("hive");
      HiveClasses.installedJars().forEach(jar -> hive.add(jar.getFileName().toString(), jar));
      archives.put(HIVE_LINK, scratch.keep(hive));
    }
    return new Shipment(
        archives, names.stream().map(name -> ADDED_LINK + "/" + name).toList(), environment);
  }

  /** The options of every container's JVM, which the site's and the user's may override. */
  public static List<String> jvmOptions() {
    List<String> options = new ArrayList<>(HiveClasses.JVM_FLAGS);
    // For Guice, in the application master of Hadoop 3.3 and 3.4.
    options.add("--add-opens=java.base/java.lang=ALL-UNNAMED");
    // YARN may hold the default gigabyte against a container's virtual memory.
    options.add("-XX:CompressedClassSpaceSize=128m");
    options.addAll(
        List.of("-Xss16m", "-Dfile.encoding=UTF-8", "-Duser.timezone=" + ZoneId.systemDefault()));
    return options;
  }
}
