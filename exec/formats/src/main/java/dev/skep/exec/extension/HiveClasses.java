package dev.skep.exec.extension;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.FileErrors;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Loads Hive's jars and the module of Skep that is compiled against them. It stands between Skep's
 * class loader and that of users' jars, and opens no jar until a class of Hive is asked for.
 */
public final class HiveClasses extends URLClassLoader {
  /** The system property that names the folder of the jars. */
  public static final String FOLDER_PROPERTY = "skep.hive.lib";

  /** What a JVM needs for Hive's object inspectors, which reach into the JDK. */
  public static final List<String> JVM_FLAGS =
      List.of(
          "--add-opens=java.base/java.net=ALL-UNNAMED",
          "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED");

  /** Looked up here first, because Skep's class path has older copies of a few of these. */
  private static final List<String> OWN_PACKAGES =
      List.of("dev.skep.hive.", "org.apache.hadoop.hive.", "org.apache.hive.");

  static {
    registerAsParallelCapable();
  }

  private static final HiveClasses INSTALLED = new HiveClasses();

  private volatile List<Path> opened = List.of();

  private HiveClasses() {
    super("hive", new URL[0], HiveClasses.class.getClassLoader());
  }

  /** The loader of this installation's jars. */
  public static HiveClasses installed() {
    return INSTALLED;
  }

  /** A new instance of one of the classes in {@code dev.skep.hive}. */
  public static <T> T instantiate(String className, Class<T> type, Object... arguments) {
    Class<?>[] types = Stream.of(arguments).map(Object::getClass).toArray(Class<?>[]::new);
    try {
      return INSTALLED
          .loadClass(className)
          .asSubclass(type)
          .getConstructor(types)
          .newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof SkepException refusal) {
        throw refusal;
      }
      throw ErrorCode.UNSUPPORTED
          .raise(
              "using Hive's classes without Hive's jars in the folder that "
                  + FOLDER_PROPERTY
                  + " names")
          .causedBy(e);
    }
  }

  /** The jars in use; none until a class was loaded from them. */
  public List<Path> openedJars() {
    return opened;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (OWN_PACKAGES.stream().anyMatch(name::startsWith)) {
      open();
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null || findResource(name.replace('.', '/') + ".class") != null) {
          return loaded != null ? loaded : findClass(name);
        }
      }
    }
    return super.loadClass(name, resolve);
  }

  /** Hive's jar declares file systems and other services whose classes it does not bring along. */
  @Override
  public Enumeration<URL> findResources(String name) {
    return Collections.emptyEnumeration();
  }

  private synchronized void open() {
    if (opened.isEmpty()) {
      List<Path> jars = installedJars();
      for (Path jar : jars) {
        try {
          addURL(jar.toUri().toURL());
        } catch (MalformedURLException e) {
          throw FileErrors.unreadable(jar.toString(), e);
        }
      }
      opened = jars;
    }
  }

  /** The jars, whether or not they are open. */
  public static List<Path> installedJars() {
    Path folder = Path.of(System.getProperty(FOLDER_PROPERTY, ""));
    if (!folder.isAbsolute() || !Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    } catch (IOException e) {
      throw FileErrors.unreadable(folder.toString(), e);
    }
  }
}
