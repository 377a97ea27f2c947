package dev.skep.qtests.iceberg;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.BlockJUnit4ClassRunner;
import org.junit.runners.model.InitializationError;

/**
 * Runs a test of this package with a copy of Iceberg's library that is apart from Skep's. Its ORC
 * writer needs other Protocol Buffers classes than Skep does, under the same names.
 */
public final class WithIcebergLibrary extends BlockJUnit4ClassRunner {
  private static final ClassLoader LIBRARY = new Library();

  public WithIcebergLibrary(Class<?> test) throws InitializationError, ClassNotFoundException {
    super(LIBRARY.loadClass(test.getName()));
  }

  @Override
  public void run(RunNotifier notifier) {
    Thread thread = Thread.currentThread();
    ClassLoader outer = thread.getContextClassLoader();
    thread.setContextClassLoader(LIBRARY);
    try {
      super.run(notifier);
    } finally {
      thread.setContextClassLoader(outer);
    }
  }

  private static final class Library extends ClassLoader {
    private static final List<String> OWN =
        List.of(
            "org.apache.iceberg.",
            "org.apache.avro.",
            "org.apache.orc.",
            "dev.skep.qtests.iceberg.");

    Library() {
      super(WithIcebergLibrary.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (OWN.stream().noneMatch(name::startsWith)) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try {
        for (URL url :
            Collections.list(getParent().getResources(name.replace('.', '/') + ".class"))) {
          if (!url.getPath().contains("orc-format")) {
            try (InputStream in = url.openStream()) {
              byte[] code = in.readAllBytes();
              return defineClass(name, code, 0, code.length);
            }
          }
        }
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
      throw new ClassNotFoundException(name);
    }
  }
}
