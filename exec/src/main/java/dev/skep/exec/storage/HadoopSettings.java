package dev.skep.exec.storage;

import dev.skep.exec.setting.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Hadoop's configuration: the files in {@code HADOOP_CONF_DIR} under the session's settings. */
public final class HadoopSettings {
  private static final String DEFAULT_FILE_SYSTEM = "fs.defaultFS";
  private static final List<String> SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");
  private static final @Nullable String DIRECTORY = System.getenv("HADOOP_CONF_DIR");

  private HadoopSettings() {}

  /** A new configuration, which the caller may change. The site files are parsed once. */
  public static Configuration configuration(Settings settings) {
    Configuration configuration = new Configuration(Site.CONFIGURATION);
    configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    settings.values().forEach(configuration::set);
    return configuration;
  }

  static String defaultFileSystem(Settings settings) {
    String chosen = settings.get(DEFAULT_FILE_SYSTEM);
    if (chosen != null) {
      return chosen;
    }
    return DIRECTORY == null ? "file:///" : Site.defaultFileSystem();
  }

  /** Apart, so that Hadoop is loaded only when it is needed. */
  private static final class Site {
    static final Configuration CONFIGURATION = load();

    private Site() {}

    static String defaultFileSystem() {
      return CONFIGURATION.getTrimmed(DEFAULT_FILE_SYSTEM);
    }

    private static Configuration load() {
      Configuration configuration = new Configuration();
      if (DIRECTORY != null) {
        for (String name : SITE_FILES) {
          Path file = Path.of(DIRECTORY, name).toAbsolutePath();
          if (Files.exists(file)) {
            configuration.addResource(new org.apache.hadoop.fs.Path(file.toString()));
          }
        }
      }
      // Parsing happens at the first look-up; copies made after it share the result.
      configuration.get(DEFAULT_FILE_SYSTEM);
      return configuration;
    }
  }
}
