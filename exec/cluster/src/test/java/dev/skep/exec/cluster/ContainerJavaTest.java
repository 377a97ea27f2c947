package dev.skep.exec.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runs container-java.sh as a node manager would. */
public class ContainerJavaTest {
  private static final String JAVA = System.getProperty("java.home");

  @Rule public final TemporaryFolder container = new TemporaryFolder();

  @Test
  public void passesOverAJavaThatIsTooOldAndOptionsThatAreGone() throws Exception {
    Files.createSymbolicLink(container.getRoot().toPath().resolve("shipped"), Path.of(JAVA));
    String printed =
        run(
            0,
            Map.of(Shipment.NODE_JAVA, java8().toString(), "SKEP_SHIPPED_JAVA", "shipped"),
            "-XX:+UseConcMarkSweepGC",
            "-XX:MaxPermSize=256m",
            "-d64",
            "-Djava.ext.dirs=/opt/ext",
            "-Xbootclasspath/p:/opt/patch.jar",
            "-version");
    assertTrue(printed, printed.contains('"' + System.getProperty("java.version") + '"'));
  }

  @Test
  public void saysWhatEachJavaAnswered() throws Exception {
    Path foreign = home("\177ELF\0 for another processor");
    String printed = run(1, Map.of(Shipment.NODE_JAVA, java8() + ":" + foreign), "-version");
    assertTrue(printed, printed.contains("set skep.cluster.java.home"));
    assertTrue(printed, printed.contains("version \"1.8.0_472\""));
    assertTrue(printed, printed.contains(foreign.getFileName() + ": cannot execute binary file"));
  }

  @Test
  public void reportsTheLastErrorOfTheLogWithoutItsFrames() throws Exception {
    Path logs = container.newFolder().toPath();
    Files.writeString(
        logs.resolve("syslog"),
        """
        2026-01-02 03:04:05,006 ERROR [main] a.Service: survived
        2026-01-02 03:04:05,007 ERROR [main] a.Master: Error starting
        java.lang.RuntimeException: outer
        \tat a.Master.main(Master.java:1)
        Caused by: java.io.IOException: inner
        2026-01-02 03:04:05,008 INFO [main] a.Exit: Exiting
        """);
    String printed =
        run(1, Map.of(Shipment.NODE_JAVA, JAVA), "-Dyarn.app.container.log.dir=" + logs, "Missing");
    assertEquals(
        """
        Error: Could not find or load main class Missing
          Caused by: java.lang.ClassNotFoundException: Missing
          Error starting
          java.lang.RuntimeException: outer
          Caused by: java.io.IOException: inner\
        """,
        Diagnostics.summarize(printed));
  }

  private Path java8() throws IOException {
    return home("#!/bin/sh\necho 'openjdk version \"1.8.0_472\"' >&2\n");
  }

  private Path home(String program) throws IOException {
    Path home = container.newFolder().toPath();
    Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
    assertTrue(Files.writeString(java, program).toFile().setExecutable(true));
    return home;
  }

  private String run(int exitCode, Map<String, String> variables, String... options)
      throws IOException, InterruptedException {
    try (InputStream script = Shipment.class.getResourceAsStream("container-java.sh")) {
      Files.copy(script, container.getRoot().toPath().resolve("java"));
    }
    ProcessBuilder command = new ProcessBuilder("bash", "java").directory(container.getRoot());
    command.command().addAll(List.of(options));
    command.environment().keySet().retainAll(List.of("PATH"));
    command.environment().putAll(variables);
    Process process = command.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(printed, exitCode, process.waitFor());
    return printed;
  }
}
