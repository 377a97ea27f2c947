package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's configuration: the files in {@code HADOOP_CONF_DIR} under the session's settings. */
public final class HadoopSettings {
  private static final String DEFAULT_FILE_SYSTEM = "fs.defaultFS";
  private static final List<String> SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");
  private static final String BLOCK_WAIT = "dfs.client.block.write.locateFollowingBlock.";
  private static final String DIRECTORY =
      Objects.requireNonNullElse(System.getenv("HADOOP_CONF_DIR"), "");

  private HadoopSettings() {}

  /**
   * A new configuration, which the caller may change. The site files are parsed once. If it asks
   * for Kerberos, the process is {@linkplain Kerberos logged in} when this returns.
   */
  public static Configuration configuration(Settings settings) {
    Configuration configuration = Site.copy();
    configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    settings.values().forEach(configuration::set);
    if (Kerberos.isOn(settings)) {
      KerberosLogin.ensure(configuration, settings);
    }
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
    return DIRECTORY.isEmpty() ? hadoopDefault : Site.get(key, hadoopDefault);
  }

  static String defaultFileSystem(Settings settings) {
    return get(settings, DEFAULT_FILE_SYSTEM, "file:///");
  }

  /** Apart, so that Hadoop is loaded only when it is needed. */
  private static final class Site {
    /** Throws on each use if the files are wrong. A failed initializer would hide why. */
    private static final Supplier<Configuration> PARSED = parse();

    private Site() {}

    static Configuration copy() {
      return new Configuration(PARSED.get());
    }

    static String get(String key, String hadoopDefault) {
      return PARSED.get().getTrimmed(key, hadoopDefault);
    }

    private static Supplier<Configuration> parse() {
      if (!DIRECTORY.isEmpty() && !Files.isDirectory(Path.of(DIRECTORY))) {
        return () -> {
          throw ErrorCode.INVALID_PATH.raise(DIRECTORY, "HADOOP_CONF_DIR must name a folder");
        };
      }
      Configuration configuration = new Configuration();
      for (String name : SITE_FILES) {
        Path file = Path.of(DIRECTORY, name).toAbsolutePath();
        if (!DIRECTORY.isEmpty() && Files.exists(file)) {
          configuration.addResource(new org.apache.hadoop.fs.Path(file.toString()));
        }
      }
      try {
        // On SIGTERM, Hadoop would close its file systems while the statement still clears up.
        // This first use also parses the files; copies made after it share the result.
        configuration.setBoolean("fs.automatic.close", false);
        // S3A's other streams read ahead by themselves, into memory that no budget knows of.
        configuration.setIfUnset("fs.s3a.input.stream.type", "classic");
        // Closing a small file often outruns its block's report, and HDFS would then wait 400 ms.
        // The waits double, so these come to about as long in all.
        configuration.setIfUnset(BLOCK_WAIT + "initial.delay.ms", "5");
        configuration.setIfUnset(BLOCK_WAIT + "retries", "12");
        return () -> configuration;
      } catch (RuntimeException e) {
        return () -> {
          throw ErrorCode.UNREADABLE_FILE.raise("Hadoop's site files", e.getMessage()).causedBy(e);
        };
      }
    }
  }
}
