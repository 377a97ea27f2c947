package dev.skep.qtests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds {@code vault.jar}, a third party's file system that opens only with its secret key. */
public final class VaultJar {
  /** The value that {@code fs.vault.secret.key} must have. */
  public static final String KEY = "hush-vault";

  private VaultJar() {}

  public static Path buildIn(Path folder) throws IOException {
    Path classes = folder.resolve("classes");
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(
        services.resolve("org.apache.hadoop.fs.FileSystem"),
        "org.apache.hadoop.fs.vault.VaultFileSystem\n");
    UsersJar.run(
        "javac",
        "-proc:none",
        "-nowarn",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes.toString(),
        UsersJar.SOURCES.resolve("VaultFileSystem.java").toString());
    Path jar = folder.resolve("vault.jar");
    UsersJar.run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    return jar;
  }
}
