package dev.skep.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.qtests.Installation.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runs {@code bin/skep} as a process, in the surroundings that schedulers and sites give it. */
public class LauncherTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Installation skep;

  @BeforeClass
  public static void install() throws IOException {
    skep = new Installation(FOLDER.newFolder().toPath());
  }

  @Test
  public void runsThroughLinksAndWithoutALocale() throws Exception {
    Path links = FOLDER.newFolder("with space").toPath();
    Files.createSymbolicLink(links.resolve("absolute"), skep.root().resolve("bin/skep"));
    Path link = Files.createSymbolicLink(links.resolve("hive"), Path.of("absolute"));
    ProcessBuilder command = skep.command();
    command.command(
        "bash", "-c", "\"$0\" -S -e $'SELECT upper(\"\\303\\251 *\")'", link.toString());
    command.environment().keySet().removeIf(name -> name.matches("LANG|LC_.*"));
    assertEquals(new Run(0, List.of("É *"), ""), skep.run(command));
  }

  @Test
  public void passesOnStandardInputTheHeapAndTheExitCode() throws Exception {
    Path input =
        Files.writeString(
            FOLDER.newFile().toPath(), "SET system:colour;\nSELECT * FROM missing;\n");
    ProcessBuilder command = skep.command("-S").redirectInput(input.toFile());
    command.environment().put("SKEP_HEAP", "300m");
    command
        .environment()
        .merge("SKEP_OPTS", " -Dcolour=green -XX:+PrintCommandLineFlags", String::concat);
    Run run = skep.run(command);
    assertEquals(run.messages(), 17, run.exitCode());
    assertEquals(List.of("system:colour=green"), run.rows());
    assertTrue(run.messages(), run.messages().contains("MaxHeapSize=" + (300 << 20)));
  }

  @Test
  public void theNameHiveserver2FindsTheServersJars() throws Exception {
    Path link = FOLDER.newFolder().toPath().resolve("hiveserver2");
    Files.createSymbolicLink(link, skep.root().resolve("bin/skep"));
    Run run =
        skep.run(
            skep.command()
                .command(link.toString(), "--hiveconf", "hive.server2.transport.mode=http"));
    assertEquals(1, run.exitCode());
    assertTrue(run.messages(), run.messages().contains("transport.mode=http is not supported"));
  }

  @Test
  public void saysThatJavaIsMissing() throws Exception {
    ProcessBuilder command = skep.command("--version");
    command.environment().put("JAVA_HOME", "/nowhere");
    assertEquals(
        new Run(
            1, List.of(), "skep: /nowhere/bin/java was not found; Skep needs Java 17 or later\n"),
        skep.run(command));
  }

  @Test
  public void makesAClassArchiveOnceAndLoadsNoHadoopForALocalScript() throws Exception {
    Path cache = FOLDER.newFolder().toPath();
    Path loaded = FOLDER.getRoot().toPath().resolve("loaded");
    ProcessBuilder command = skep.command("-S", "-e", "SELECT 1");
    command.environment().put("XDG_CACHE_HOME", cache.toString());
    command.environment().put("HADOOP_CLASSPATH", FOLDER.newFolder() + "/*");
    command.environment().merge("SKEP_OPTS", " -Xlog:class+load:file=" + loaded, String::concat);
    // The pipe ends while the archive is still being made.
    Process first = command.redirectErrorStream(true).start();
    assertEquals("1\n", new String(first.getInputStream().readAllBytes(), UTF_8));
    assertEquals(0, first.waitFor());
    assertFalse(Files.readString(loaded).contains("dev.skep.cli.Main source: shared objects file"));
    command.redirectErrorStream(false).environment().put("SKEP_ARCHIVE", "wait");
    assertEquals(new Run(0, List.of("1"), ""), skep.run(command));
    command.environment().remove("SKEP_ARCHIVE");
    command.environment().put("TZ", "XYZ+11");
    List<String> kept = describe(cache.resolve("skep"));
    assertEquals(new Run(0, List.of("1"), ""), skep.run(command));
    assertEquals(kept, describe(cache.resolve("skep")));
    assertEquals(kept.toString(), 2, kept.size());
    String classes = Files.readString(loaded);
    assertTrue(classes.contains("dev.skep.cli.Main source: shared objects file"));
    assertFalse(classes.contains("org.apache.hadoop.conf."));
    assertFalse(classes.contains("org.apache.iceberg."));
  }

  @Test
  public void loadsNoIcebergForPlainTables() throws Exception {
    Path loaded = FOLDER.newFile().toPath();
    String script =
        """
        CREATE TABLE plain (n INT) PARTITIONED BY (p INT) STORED AS PARQUET;
        INSERT INTO plain VALUES (1, 1), (2, 2);
        ALTER TABLE plain ADD COLUMNS (m INT);
        DELETE FROM plain WHERE n = 1;
        SELECT n FROM plain WHERE p > 0;
        DROP TABLE plain""";
    ProcessBuilder command = skep.command("-S", "-e", script);
    command.environment().merge("SKEP_OPTS", " -Xlog:class+load:file=" + loaded, String::concat);
    assertEquals(new Run(0, List.of("2"), ""), skep.run(command));
    List<String> classes = Files.readAllLines(loaded);
    assertTrue(classes.stream().anyMatch(line -> line.contains(".DirectoryLayout ")));
    assertEquals(
        List.of(), classes.stream().filter(line -> line.contains("org.apache.iceberg.")).toList());
  }

  @Test
  public void hadoopClasspathAddsAFileSystemButReplacesNoLibrary() throws Exception {
    Path jars = FOLDER.newFolder().toPath();
    VaultJar.buildIn(jars);
    Path stale = FOLDER.newFolder().toPath();
    Files.createDirectories(stale.resolve("org/apache/hadoop/fs"));
    Files.writeString(stale.resolve("org/apache/hadoop/fs/Path.class"), "of another release");
    Path vault = FOLDER.newFolder().toPath();
    Files.writeString(vault.resolve("rows"), "7\n");
    ProcessBuilder command =
        skep.command(
            "-S",
            "-e",
            ("SET fs.vault.secret.key=" + VaultJar.KEY + "; SET system:java.class.path;")
                + ("CREATE EXTERNAL TABLE locked (n INT) LOCATION 'vault://" + vault + "';")
                + "SELECT n FROM locked");
    command.environment().put("HADOOP_CLASSPATH", ":" + stale + "::" + jars + "/*");
    Run run = skep.run(command);
    assertEquals(run.messages(), 0, run.exitCode());
    assertTrue(run.rows().get(0).endsWith(".jar:" + stale + ":" + jars.resolve("vault.jar")));
    assertEquals("7", run.rows().get(1));
  }

  @Test
  public void namesWhatIsWrongWithHadoopsConfiguration() throws Exception {
    Path site = FOLDER.newFolder().toPath();
    Files.writeString(site.resolve("yarn-site.xml"), "<configuration><property>");
    ProcessBuilder command = skep.command("-e", "SELECT 1");
    command.environment().put("HADOOP_CONF_DIR", site.toString());
    String messages = skep.run(command).messages();
    assertTrue(messages, messages.matches("(?s)FAILED.*cannot read.*yarn-site\\.xml.*"));
    command.environment().put("HADOOP_CONF_DIR", site + "/typo");
    messages = skep.run(command).messages();
    assertTrue(messages, messages.contains("HADOOP_CONF_DIR must name a folder"));
  }

  private static List<String> describe(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file + " " + file.toFile().lastModified()).sorted().toList();
    }
  }
}
