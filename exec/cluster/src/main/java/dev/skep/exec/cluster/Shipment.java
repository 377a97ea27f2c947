package dev.skep.exec.cluster;

import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The code that every container gets, and how to start it. Links are names in a container's working
 * directory.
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

  private static final Pattern COMPILER_OPTION =
      Pattern.compile("-XX:.*(Tier\\d|Loop|Inline|CompileCommand|Metaspace).*");
  private static final String JAVA_LINK = "skep-java";
  private static final String ADDED_LINK = "skep-classpath";

  /** Uploads what is not there yet. Tasks take Hadoop from the cluster. */
  public static Shipment forMapReduce(Scratch scratch, Settings settings) throws IOException {
    Shipment shipment = upload(scratch, settings, false);
    if (needsHive(settings)) {
      shipment.archives.put(HIVE_LINK, uploadHive(scratch));
    }
    return shipment;
  }

  /** With the Hadoop that Tez needs, and without Hive's jars, which a later statement may need. */
  public static Shipment forTez(Scratch scratch, Settings settings) throws IOException {
    return upload(scratch, settings, true);
  }

  public static boolean needsHive(Settings settings) {
    return !settings.get(CoreSettings.ADDED_JARS).isEmpty()
        || !HiveClasses.installed().openedJars().isEmpty();
  }

  /** Returns the path of the archive for {@link #HIVE_LINK}. */
  public static String uploadHive(Scratch scratch) throws IOException {
    Archive hive = new Archive("hive");
    HiveClasses.installedJars().forEach(jar -> hive.add(jar.getFileName().toString(), jar));
    return scratch.keep(hive);
  }

  private static Shipment upload(Scratch scratch, Settings settings, boolean withHadoop)
      throws IOException {
    Map<String, String> archives = new LinkedHashMap<>();
    Map<String, String> environment = new LinkedHashMap<>();
    environment.put("JAVA_HOME", "./" + SKEP_LINK);
    if (!JavaOnNodes.isNamed(settings)) {
      archives.put(JAVA_LINK, scratch.keep(JavaRuntime.archive(settings)));
      environment.put("SKEP_SHIPPED_JAVA", JAVA_LINK);
    }

    ClassPath classPath = ClassPath.ofProcess();
    Archive skep = new Archive("skep");
    skep.add(
        "bin/java",
        () -> Objects.requireNonNull(Shipment.class.getResourceAsStream("container-java.sh")));
    byte[] compiler = compilerOptions();
    environment.put("SKEP_JVM_OPTIONS", SKEP_LINK + "/compiler.options");
    skep.add("compiler.options", () -> new ByteArrayInputStream(compiler));
    classPath.packOwn(skep, withHadoop);
    archives.put(SKEP_LINK, scratch.keep(skep));

    Archive added = new Archive("classpath");
    List<String> names = classPath.packAdded(added);
    if (!added.isEmpty()) {
      archives.put(ADDED_LINK, scratch.keep(added));
    }

    return new Shipment(
        archives, names.stream().map(name -> ADDED_LINK + "/" + name).toList(), environment);
  }

  /** What {@code bin/skep} tells the JIT, without its options for memory. */
  private static byte[] compilerOptions() throws IOException {
    Path file = Path.of(System.getProperty("skep.home", ""), "conf", "jvm.options");
    List<String> lines =
        file.isAbsolute() && Files.exists(file) ? Files.readAllLines(file) : List.of();
    return lines.stream()
        .filter(COMPILER_OPTION.asMatchPredicate())
        .collect(Collectors.joining("\n"))
        .getBytes(StandardCharsets.UTF_8);
  }

  /** The {@link #environment} as Hadoop lists it, after a Java that the user may have chosen. */
  public List<String> variables(String chosenJava) {
    List<String> variables = new ArrayList<>();
    // Hadoop joins the values of a variable that is given twice with a colon.
    if (!chosenJava.isEmpty()) {
      variables.add(NODE_JAVA + "=" + chosenJava);
    }
    environment.forEach((name, value) -> variables.add(name + "=" + value));
    return variables;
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
