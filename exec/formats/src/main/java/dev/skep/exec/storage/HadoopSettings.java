package dev.skep.exec.storage;

import dev.skep.exec.setting.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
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

  /**
   * One of Hadoop's keys, from the session or else the site files. Without those, Hadoop is not
   * loaded.
   */
  public static String get(Settings settings, String key, String hadoopDefault) {
    String chosen = settings.get(key);
    if (chosen != null) {
      return chosen;
    }
    return DIRECTORY == null ? hadoopDefault : Site.get(key);
  }

  static String defaultFileSystem(Settings settings) {
    return get(settings, DEFAULT_FILE_SYSTEM, "file:///");
  }

  /** Apart, so that Hadoop is loaded only when it is needed. */
  private static final class Site {
    static final Configuration CONFIGURATION = load();

    private Site() {}

    static String get(String key) {
      return CONFIGURATION.getTrimmed(key);
    }

    private static Configuration load() {
      Configuration configuration = new Configuration();
      // On SIGTERM, Hadoop would close its file systems while the statement still clears up.
      configuration.setBoolean("fs.automatic.close", false);
      if (DIRECTORY != null) {
        for (String name : SITE_FILES) {
          Path file = Path.of(DIRECTORY, name).toAbsolutePath();
          if (Files.exists(file)) {
            configuration.addResource(new org.apache.hadoop.fs.Path(file.toString()));
          }
        }
        // Hadoop would look for the kind of authentication on the class path alone.
        UserGroupInformation.setConfiguration(configuration);
      }
      // Parsing happens at the first look-up; copies made after it share the result.
      configuration.get(DEFAULT_FILE_SYSTEM);
      return configuration;
    }
  }
}
