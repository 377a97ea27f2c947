package dev.skep.exec.cluster;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Packs a JDK or JRE of the client for nodes whose Java is too old. Every module stays in, because
 * a user's function may need any.
 */
final class JavaRuntime {
  /** What only compilers read, and class archives for options that containers do not have. */
  private static final Pattern UNUSED = Pattern.compile("ct\\.sym|src\\.zip|.*/classes_\\w+\\.jsa");

  private JavaRuntime() {}

  static Archive archive(Settings settings) throws IOException {
    String named = settings.get(ClusterSettings.SHIPPED_JAVA).strip();
    Path home = Path.of(named.isEmpty() ? System.getProperty("java.home") : named);
    if (!Stream.of("bin/java", "lib/modules", "conf").map(home::resolve).allMatch(Files::exists)) {
      throw ErrorCode.INVALID_SETTING.raise(
          home, ClusterSettings.SHIPPED_JAVA.key(), "expected the folder of a Java 17 or later");
    }
    Archive archive = new Archive("java");
    archive.add("bin/java", home.resolve("bin/java"));
    archive.addFolder("lib", home.resolve("lib"), UNUSED.asMatchPredicate().negate());
    archive.addFolder("conf", home.resolve("conf"), file -> !file.endsWith(".password"));
    return archive;
  }
}
