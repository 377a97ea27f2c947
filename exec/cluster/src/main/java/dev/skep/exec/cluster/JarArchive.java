package dev.skep.exec.cluster;

import dev.skep.exec.error.SkepException;
import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Jars as one archive. It is named after its checksum, so it is uploaded once and each machine
 * fetches it once.
 */
public enum JarArchive {
  /** This process's class path, without Hadoop and its configuration, laid out like a job jar. */
  SKEP,
  /** What {@link HiveClasses} loads. */
  HIVE;

  private static final int NAME_BYTES = 16;

  private @Nullable String name;

  /** Returns the archive's path in the folder. */
  public synchronized String upload(String folder, Volume volume) throws IOException {
    if (name == null) {
      name = checksum(contents()) + ".zip";
    }
    String archive = Locations.child(folder, name);
    if (!volume.exists(archive)) {
      String draft = Locations.child(folder, "draft-" + UUID.randomUUID());
      try {
        write(contents(), volume.create(draft));
        volume.rename(draft, archive);
      } catch (SkepException e) {
        // Another process may have been quicker.
        if (!volume.exists(archive)) {
          throw e;
        }
      } finally {
        volume.delete(draft);
      }
    }
    return archive;
  }

  /** The files by their names in the archive. */
  private Map<String, Path> contents() throws IOException {
    if (this == SKEP) {
      return classPath();
    }
    Map<String, Path> contents = new TreeMap<>();
    HiveClasses.installedJars().forEach(jar -> contents.put(jar.getFileName().toString(), jar));
    return contents;
  }

  private static Map<String, Path> classPath() throws IOException {
    Map<String, Path> contents = new LinkedHashMap<>();
    for (String text : System.getProperty("java.class.path").split(File.pathSeparator)) {
      Path entry = Path.of(text);
      if (Files.isRegularFile(entry) && !entry.getFileName().toString().startsWith("hadoop-")) {
        contents.put("lib/" + contents.size() + "-" + entry.getFileName(), entry);
      } else if (!text.isEmpty()
          && Files.isDirectory(entry)
          && !Files.exists(entry.resolve("core-site.xml"))) {
        try (Stream<Path> files = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
          files
              .filter(Files::isRegularFile)
              .sorted()
              .forEach(file -> contents.putIfAbsent("classes/" + entry.relativize(file), file));
        }
      }
    }
    return contents;
  }

  private static String checksum(Map<String, Path> contents) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (Map.Entry<String, Path> file : contents.entrySet()) {
      // A CRC of each file takes a small part of the time that a digest of them all would.
      byte[] bytes = Files.readAllBytes(file.getValue());
      CRC32C crc = new CRC32C();
      crc.update(bytes);
      DigestUtils.updateDigest(digest, file.getKey() + ":" + bytes.length + ":" + crc.getValue());
    }
    return HexFormat.of().formatHex(digest.digest(), 0, NAME_BYTES);
  }

  private static void write(Map<String, Path> contents, OutputStream out) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, Path> file : contents.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        Files.copy(file.getValue(), zip);
      }
    }
  }
}
