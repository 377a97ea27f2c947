package dev.skep.qtests;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.Main;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The command that fills the server's file of users, in a process of its own. */
public class AddUserTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void itHashesTheFirstLineOfItsInputAsTheManualSays() throws Exception {
    Path file = folder.getRoot().toPath().resolve("etc/users");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.home=" + folder.getRoot(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--service",
                "hiveserver2",
                "--hiveconf",
                "skep.server.users.file=" + file,
                "--add-user",
                "ann")
            .redirectErrorStream(true)
            .start();
    try (OutputStream input = process.getOutputStream()) {
      input.write("\uFEFF sésame\r\nmore".getBytes(StandardCharsets.UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(output, 0, process.waitFor());
    assertTrue(output, output.contains("Stored the password of ann in " + file));
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));

    List<String> parts = List.of(Files.readString(file).strip().split(":"));
    assertEquals(List.of("ann", "pbkdf2-sha512", "210000"), parts.subList(0, 3));
    byte[] salt = Base64.getDecoder().decode(parts.get(3));
    assertArrayEquals(
        SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
            .generateSecret(new PBEKeySpec(" sésame".toCharArray(), salt, 210_000, 512))
            .getEncoded(),
        Base64.getDecoder().decode(parts.get(4)));
  }
}
