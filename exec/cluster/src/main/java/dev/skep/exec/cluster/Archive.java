package dev.skep.exec.cluster;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Files that containers need, as one zip. It is named after its contents, so it is uploaded once
 * and each machine fetches it once. YARN makes all that it unpacks executable.
 */
final class Archive {
  interface Content {
    InputStream open() throws IOException;
  }

  private static final int NAME_BYTES = 16;
  private static final int BUFFER_BYTES = 1 << 16;

  private final String label;
  private final Map<String, Content> entries = new LinkedHashMap<>();

  Archive(String label) {
    this.label = label;
  }

  /** Of two entries with one name the first stays, as on a class path. */
  void add(String name, Content content) {
    entries.putIfAbsent(name, content);
  }

  void add(String name, Path file) {
    add(name, () -> Files.newInputStream(file));
  }

  /**
   * Adds the readable files below a folder. A link is replaced by what it points to, since that
   * will not be on the nodes.
   *
   * @param wanted tests a file's path within the folder
   */
  void addFolder(String name, Path folder, Predicate<String> wanted) throws IOException {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      files
          .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
          .map(file -> folder.relativize(file).toString())
          .filter(wanted)
          .sorted()
          .forEach(file -> add(name.isEmpty() ? file : name + "/" + file, folder.resolve(file)));
    }
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /** The zip itself, to be an entry of another. */
  Content asContent() throws IOException {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    write(zip, () -> false);
    byte[] bytes = zip.toByteArray();
    return () -> new ByteArrayInputStream(bytes);
  }

  /** Returns the archive's path in the folder. */
  String upload(String folder, Volume volume, BooleanSupplier cancelled) throws IOException {
    String archive = Locations.child(folder, label + "-" + checksum(cancelled) + ".zip");
    if (!volume.exists(archive)) {
      String draft = Locations.child(folder, "draft-" + UUID.randomUUID());
      try {
        write(volume.create(draft), cancelled);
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

  private String checksum(BooleanSupplier cancelled) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (Map.Entry<String, Content> entry : entries.entrySet()) {
      // A CRC of each file takes a small part of the time that a digest of them all would.
      CRC32C crc = new CRC32C();
      OutputStream summed = new CheckedOutputStream(OutputStream.nullOutputStream(), crc);
      long length = copy(entry.getValue(), summed, cancelled);
      DigestUtils.updateDigest(digest, entry.getKey() + ":" + length + ":" + crc.getValue());
    }
    return HexFormat.of().formatHex(digest.digest(), 0, NAME_BYTES);
  }

  private void write(OutputStream out, BooleanSupplier cancelled) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out, BUFFER_BYTES))) {
      for (Map.Entry<String, Content> entry : entries.entrySet()) {
        boolean packed = entry.getKey().endsWith(".jar");
        zip.setLevel(packed ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
        ZipEntry header = new ZipEntry(entry.getKey());
        // The same contents give the same bytes.
        header.setTime(0);
        zip.putNextEntry(header);
        copy(entry.getValue(), zip, cancelled);
        zip.closeEntry();
      }
    }
  }

  private static long copy(Content content, OutputStream out, BooleanSupplier cancelled)
      throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    long length = 0;
    try (InputStream in = content.open()) {
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        if (cancelled.getAsBoolean()) {
          throw ErrorCode.CANCELLED.raise();
        }
        out.write(buffer, 0, read);
        length += read;
      }
    }
    return length;
  }
}
