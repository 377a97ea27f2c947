package dev.skep.exec.cluster;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ClassPathTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void theServersJarsStayAtHome() throws IOException {
    File library = folder.newFolder("lib", "server").getParentFile();
    File own = folder.newFile("lib/skep-core.jar");
    File server = folder.newFile("lib/server/libthrift.jar");
    File added = folder.newFile("site.jar");
    String entries = own + File.pathSeparator + server + File.pathSeparator + added;
    assertEquals(
        new ClassPath(List.of(own.toPath()), List.of(added.toPath())),
        ClassPath.of(entries, library.toString()));
  }
}
