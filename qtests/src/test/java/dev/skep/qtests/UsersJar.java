package dev.skep.qtests;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.extension.HiveClasses;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.spi.ToolProvider;

/** Builds {@code shop.jar}, a user's functions, from the sources in {@link #SOURCES}. */
public final class UsersJar {
  static final Path SOURCES = Path.of("src/test/resources/users");

  private UsersJar() {}

  public static Path buildIn(Path folder) throws IOException {
    String classes = Files.createTempDirectory(folder, "classes").toString();
    StringJoiner classPath = new StringJoiner(File.pathSeparator);
    HiveClasses.installedJars().forEach(jar -> classPath.add(jar.toString()));
    classPath.add(System.getProperty("java.class.path"));
    run(
        "javac",
        "-proc:none",
        "-nowarn",
        "-cp",
        classPath.toString(),
        "-d",
        classes,
        SOURCES.resolve("Shop.java").toString(),
        SOURCES.resolve("Pairs.java").toString(),
        SOURCES.resolve("Prices.java").toString());
    Path jar = folder.resolve("shop.jar");
    run("jar", "cf", jar.toString(), "-C", classes, ".");
    return jar;
  }

  static void run(String tool, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments));
  }
}
