package dev.skep.exec.yarn;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * This process's class path, without Hadoop and its configuration, as a folder of jars on the
 * cluster. The folder is named after its checksum, so it is uploaded once and each node manager
 * fetches it once.
 */
final class SkepJars {
  private static final int NAME_DIGITS = 32;
  private static @Nullable String checksum;

  private SkepJars() {}

  static synchronized Path upload(Path parent, Configuration configuration) throws IOException {
    List<File> entries = classPath();
    if (checksum == null) {
      checksum = checksum(entries);
    }
    Path folder = new Path(parent, checksum);
    FileSystem system = parent.getFileSystem(configuration);
    if (system.exists(folder)) {
      return folder;
    }
    Path draft = new Path(parent, "draft-" + UUID.randomUUID());
    try {
      for (int i = 0; i < entries.size(); i++) {
        String name = entries.get(i).getName().replaceAll("\\.jar$|[^\\w.-]", "");
        try (OutputStream out = system.create(new Path(draft, "skep-" + i + "-" + name + ".jar"))) {
          writeAsJar(entries.get(i), out);
        }
      }
      // Unlike FileSystem's, this rename never moves the draft into a folder that has just
      // appeared.
      FileContext.getFileContext(system.getUri(), configuration).rename(draft, folder);
    } catch (IOException e) {
      system.delete(draft, true);
      if (!system.exists(folder)) {
        throw e;
      }
    }
    return folder;
  }

  private static List<File> classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(File::new)
        .filter(entry -> entry.exists() && !entry.getName().matches("hadoop-.*\\.jar"))
        .filter(entry -> !new File(entry, "core-site.xml").exists())
        .toList();
  }

  private static String checksum(List<File> entries) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (File entry : entries) {
      for (java.nio.file.Path file : filesIn(entry)) {
        // A CRC of each file takes a small part of the time that a digest of them all would.
        byte[] contents = Files.readAllBytes(file);
        CRC32C crc = new CRC32C();
        crc.update(contents);
        DigestUtils.updateDigest(
            digest,
            entry.toPath().relativize(file) + ":" + contents.length + ":" + crc.getValue() + "\n");
      }
    }
    return Hex.encodeHexString(digest.digest()).substring(0, NAME_DIGITS);
  }

  private static void writeAsJar(File entry, OutputStream out) throws IOException {
    if (entry.isFile()) {
      Files.copy(entry.toPath(), out);
      return;
    }
    ZipOutputStream jar = new ZipOutputStream(out);
    for (java.nio.file.Path file : filesIn(entry)) {
      jar.putNextEntry(new ZipEntry(entry.toPath().relativize(file).toString()));
      Files.copy(file, jar);
    }
    jar.close();
  }

  private static List<java.nio.file.Path> filesIn(File entry) throws IOException {
    try (Stream<java.nio.file.Path> files =
        Files.walk(entry.toPath(), java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
