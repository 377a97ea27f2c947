package dev.skep.exec.scan;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.permission.RemoteSettings;
import dev.skep.exec.permission.TuningSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.AllowedPaths;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The classes and properties that a session's user may give to a table. Properties reach Hadoop's
 * configuration, Iceberg and a Metastore's compactor, which load the classes and open the paths
 * that they name.
 */
public record AllowedFormats(Settings settings) {
  private static final String ICEBERG_HANDLER =
      "org.apache.iceberg.mr.hive.HiveIcebergStorageHandler";

  /** Refuses a class that Skep has not built in, before anything loads it. */
  public void checkClasses(StorageFormat format) {
    checkSerDe(format);
    if (FormatDescriptor.ofInput(format) == FormatDescriptor.HOSTED) {
      checkClass(format.inputFormat());
    }
    if (FormatDescriptor.ofOutput(format) == FormatDescriptor.HOSTED) {
      checkClass(format.outputFormat());
    }
  }

  public void checkSerDe(StorageFormat format) {
    if (SerDeDescriptor.of(format) == SerDeDescriptor.HOSTED) {
      checkClass(format.serde());
    }
  }

  public void checkProperties(Map<String, String> properties) {
    checkProperties(properties, AllowedPaths.of(settings));
  }

  public void checkProperties(Map<String, String> properties, AllowedPaths paths) {
    if (Permissions.areImposedOn(settings)) {
      properties.forEach((key, value) -> checkProperty(key, value.strip(), paths));
    }
  }

  private void checkProperty(String written, String value, AllowedPaths paths) {
    Permissions permissions = Permissions.of(settings);
    // Hadoop trims keys, and Spark's options have no letter case.
    String key = written.trim().toLowerCase(Locale.ROOT).replaceFirst("^compactor\\.", "");
    if (value.contains("${") && !key.equals("comment")) {
      permissions.require(Permission.ENVIRONMENT, "leave a variable in the property " + written);
    }
    if (value.isEmpty() || TuningSettings.include(key, value)) {
      return;
    }
    if (Keys.OF_PATHS.contains(key)) {
      if (!(key.equals("avro.schema.url") && value.equals("none"))) {
        paths.check(value);
      }
    } else if (Keys.OF_SETTINGS.matcher(key).lookingAt()) {
      if (!RemoteSettings.lists(RemoteSettings.SETTINGS, key, settings)) {
        permissions.require(Permission.SETTINGS, "give the setting " + written + " as a property");
      }
    } else if (Keys.OF_CLASSES.matcher(key).find() && !value.equals(ICEBERG_HANDLER)) {
      checkClass(value);
    }
  }

  private void checkClass(String name) {
    if (!RemoteSettings.lists(RemoteSettings.CLASSES, name, settings)) {
      Permissions.of(settings).require(Permission.CLASSES, "name the class " + name);
    }
  }

  /** Apart, so that a local session compiles no pattern. */
  private static final class Keys {
    static final Set<String> OF_PATHS =
        Set.of(
            "avro.schema.url",
            "metadata_location",
            "path",
            "previous_metadata_location",
            "write.data.path",
            "write.folder-storage.path",
            "write.metadata.path",
            "write.object-storage.path");

    static final Pattern OF_SETTINGS =
        Pattern.compile(
            "(dfs|fs|hadoop|io|ipc|mapred|mapreduce|net|skep(?!\\.skewed\\.by$)|tez|yarn)\\."
                + "|tmp(jars|files|archives)$|hive\\.(aux|added|metastore|security)\\.|hive\\..*hooks?$");

    static final Pattern OF_CLASSES =
        Pattern.compile("[._-](class|classes|classname|impl|factory|handler)$");
  }
}
