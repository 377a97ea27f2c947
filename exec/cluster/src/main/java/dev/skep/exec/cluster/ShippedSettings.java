package dev.skep.exec.cluster;

import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.security.Credentials;

/**
 * A statement's settings on their way to a container, without their secrets.
 *
 * @param jarLinks the names of the user's jars in the container's working directory
 */
public record ShippedSettings(Settings settings, List<String> jarLinks) implements Serializable {
  public static ShippedSettings of(Settings settings, TaskSecrets secrets) {
    String zone = settings.get(CoreSettings.TIME_ZONE).getId();
    int jars = settings.get(CoreSettings.ADDED_JARS).size();
    return new ShippedSettings(
        secrets.removeFrom(settings).with(CoreSettings.TIME_ZONE.key(), zone),
        IntStream.range(0, jars).mapToObj(ShippedSettings::jarLink).toList());
  }

  /** It does not end in ".jar", which keeps it out of Skep's own class loader. */
  public static String jarLink(int number) {
    return "skep-jar-" + number;
  }

  /**
   * In a container: the settings with their secrets back, and with the files that YARN has brought
   * here in place of the client's.
   */
  public Map<String, String> here(Credentials credentials) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.putAll(TaskSecrets.in(credentials));
    values.remove(CoreSettings.ADDED_FILES.key());
    values.remove(CoreSettings.ADDED_ARCHIVES.key());
    values.put(
        CoreSettings.ADDED_JARS.key(),
        jarLinks.stream().map(Locations::local).collect(Collectors.joining(",")));
    return values;
  }

  /** In a container: a loader of the user's jars, below one of Hive's. */
  public URLClassLoader userClasses() throws IOException {
    System.setProperty(
        HiveClasses.FOLDER_PROPERTY, Path.of(Shipment.HIVE_LINK).toAbsolutePath().toString());
    URL[] jars = new URL[jarLinks.size()];
    for (int i = 0; i < jars.length; i++) {
      jars[i] = Path.of(jarLinks.get(i)).toUri().toURL();
    }
    return new URLClassLoader(jars, HiveClasses.installed());
  }
}
