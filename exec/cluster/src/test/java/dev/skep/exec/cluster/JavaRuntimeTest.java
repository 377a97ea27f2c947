package dev.skep.exec.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.storage.Volume;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class JavaRuntimeTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path home;
  private Path uploads;

  /** As Debian lays it out. */
  @Before
  public void installJava() throws IOException {
    home = folder.newFolder().toPath();
    uploads = folder.newFolder().toPath();
    for (String file :
        List.of(
            "bin/java",
            "bin/javac",
            "jmods/java.base.jmod",
            "lib/modules",
            "lib/ct.sym",
            "lib/server/classes.jsa",
            "lib/server/classes_nocoops.jsa",
            "conf/management/jmxremote.password")) {
      Files.createDirectories(home.resolve(file).getParent());
      Files.writeString(home.resolve(file), file);
    }
    Path etc = folder.newFolder().toPath();
    Files.writeString(etc.resolve("java.security"), "providers");
    Files.createSymbolicLink(home.resolve("conf/security"), etc);
    Files.createSymbolicLink(home.resolve("lib/libatk-wrapper.so"), etc.resolve("not installed"));
  }

  @Test
  public void holdsWhatARuntimeNeedsAndNoLinks() throws IOException {
    try (ZipFile zip = new ZipFile(upload(() -> false).toFile())) {
      assertEquals(
          List.of(
              "bin/java", "lib/modules", "lib/server/classes.jsa", "conf/security/java.security"),
          zip.stream().map(ZipEntry::getName).toList());
      byte[] linked =
          zip.getInputStream(zip.getEntry("conf/security/java.security")).readAllBytes();
      assertEquals("providers", new String(linked, StandardCharsets.UTF_8));
    }
  }

  @Test
  public void isUploadedAgainOnlyWhenItHasChanged() throws IOException {
    Path first = upload(() -> false);
    Files.setLastModifiedTime(first, FileTime.fromMillis(0));
    Files.setLastModifiedTime(home.resolve("lib/modules"), FileTime.fromMillis(0));
    assertEquals(first, upload(() -> false));
    assertEquals(0, Files.getLastModifiedTime(first).toMillis());
    Files.writeString(home.resolve("lib/modules"), "LIB/MODULES");
    assertNotEquals(first, upload(() -> false));
  }

  @Test
  public void aCancelledUploadLeavesNothing() {
    BooleanSupplier onceWriting = () -> uploads.toFile().list().length > 0;
    assertEquals(
        ErrorCode.CANCELLED, assertThrows(SkepException.class, () -> upload(onceWriting)).code());
    assertEquals(List.of(), List.of(uploads.toFile().list()));
  }

  @Test
  public void refusesAFolderWithoutModules() throws IOException {
    Files.delete(home.resolve("lib/modules"));
    assertEquals(
        ErrorCode.INVALID_SETTING,
        assertThrows(SkepException.class, () -> upload(() -> false)).code());
  }

  private Path upload(BooleanSupplier cancelled) throws IOException {
    Settings settings = Settings.EMPTY.with(ClusterSettings.SHIPPED_JAVA.key(), home.toString());
    String target = Locations.local(uploads.toString());
    return Locations.toLocalPath(
        JavaRuntime.archive(settings).upload(target, Volume.of(target, settings), cancelled));
  }
}
