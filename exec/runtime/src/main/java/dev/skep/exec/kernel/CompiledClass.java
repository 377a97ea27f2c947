package dev.skep.exec.kernel;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A generated class as bytecode, so that a cluster's tasks need no compiler. */
public final class CompiledClass implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final byte[] bytecode;
  private transient @Nullable Class<? extends Kernel> loaded;

  public CompiledClass(String name, byte[] bytecode) {
    this.name = name;
    this.bytecode = bytecode;
  }

  /** The loader that sees both Skep's classes and the user's. */
  private static ClassLoader parentLoader() {
    return Objects.requireNonNullElse(
        Thread.currentThread().getContextClassLoader(), Kernel.class.getClassLoader());
  }

  /** Defines the class under a loader, or throws a {@link LinkageError} if the JVM refuses it. */
  public synchronized void verify(ClassLoader parent) {
    loaded = new Loader(parent).define().asSubclass(Kernel.class);
    Kernel unused = instantiate();
  }

  private synchronized Class<? extends Kernel> load() {
    if (loaded == null) {
      loaded = new Loader(parentLoader()).define().asSubclass(Kernel.class);
    }
    return loaded;
  }

  Kernel instantiate() {
    try {
      return load().getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private final class Loader extends ClassLoader {
    Loader(ClassLoader parent) {
      super(parent);
    }

    Class<?> define() {
      return defineClass(name, bytecode, 0, bytecode.length);
    }
  }
}
