package dev.skep.qtests;

import dev.skep.exec.extension.HiveClasses;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Skep laid out as the tarball is, from the tests' own class path, so that the real {@code
 * bin/skep} runs whether or not the build has packaged anything yet.
 */
public final class Installation {
  /** How a process ended. */
  public record Run(int exitCode, List<String> rows, String messages) {}

  private static final Path CHECKOUT = Path.of("..");

  /**
   * The largest of what only tests need, which would otherwise be uploaded to the cluster; and
   * Iceberg's ORC library, whose classes clash with those that Skep uses.
   */
  public static final Pattern FOR_TESTS =
      Pattern.compile(
          "/test-classes$|/(duckdb|jmh|archunit|tpch|junit|surefire|mockito)[^/]*\\.jar$"
              + "|/(orc-core|orc-shims|iceberg-orc)[^/]*\\.jar$");

  private static final Pattern FOR_THE_SERVER =
      Pattern.compile(
          "/server/target/classes$|/(skep-server|hive-service-rpc|libthrift)[^/]*\\.jar$");

  private static final Pattern INHERITED_CONFIGURATION =
      Pattern.compile("(HADOOP|HIVE|SKEP|METASTORE)_.*|KRB5.*|JAVA_TOOL_OPTIONS");

  private final Path folder;

  /**
   * @param folder an empty one, which also gets the user's home
   */
  public Installation(Path folder) throws IOException {
    this.folder = folder;
    for (String file : List.of("bin/skep", "conf/jvm.options", "conf/warmup.hql")) {
      Files.createDirectories(root().resolve(file).getParent());
      Files.copy(CHECKOUT.resolve(file), root().resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Path lib = Files.createDirectory(root().resolve("lib"));
    Files.createSymbolicLink(
        lib.resolve("hive"), Path.of(System.getProperty(HiveClasses.FOLDER_PROPERTY)));
    Path server = Files.createDirectory(lib.resolve("server"));
    String[] entries = System.getProperty("java.class.path").split(File.pathSeparator);
    for (int i = 0; i < entries.length; i++) {
      Path entry = Path.of(entries[i]).toAbsolutePath();
      if (FOR_TESTS.matcher(entry.toString()).find()) {
        continue;
      }
      Path place = FOR_THE_SERVER.matcher(entry.toString()).find() ? server : lib;
      if (Files.isDirectory(entry)) {
        String jar = place.resolve("skep-" + i + ".jar").toString();
        UsersJar.run("jar", "cf0", jar, "-C", entry.toString(), ".");
      } else if (Files.exists(entry) && !Files.exists(place.resolve(entry.getFileName()))) {
        Files.createSymbolicLink(place.resolve(entry.getFileName()), entry);
      }
    }
    Files.createDirectory(home());
  }

  public Path root() {
    return folder.resolve("skep");
  }

  public Path home() {
    return folder.resolve("home");
  }

  /** Has nowhere to keep a class archive, since making one takes seconds. */
  public ProcessBuilder command(String... arguments) {
    ProcessBuilder command = new ProcessBuilder(root().resolve("bin/skep").toString());
    command.command().addAll(List.of(arguments));
    Map<String, String> environment = command.environment();
    environment.keySet().removeIf(INHERITED_CONFIGURATION.asMatchPredicate());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("HOME", home().toString());
    environment.put("XDG_CACHE_HOME", "/dev/null");
    environment.put("SKEP_OPTS", "-XX:TieredStopAtLevel=1 -Duser.home=" + home());
    return command.directory(home().toFile());
  }

  public Run run(ProcessBuilder command) throws IOException, InterruptedException {
    Path rows = Files.createTempFile(folder, "rows", "");
    Path messages = Files.createTempFile(folder, "messages", "");
    Process process =
        command.redirectOutput(rows.toFile()).redirectError(messages.toFile()).start();
    try {
      return new Run(process.waitFor(), Files.readAllLines(rows), Files.readString(messages));
    } finally {
      process.destroy();
    }
  }
}
