package dev.skep.compiler.codegen;

import dev.skep.exec.error.Interruption;
import dev.skep.exec.extension.HiveClasses;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiled kernels by their source, so that a pipeline of a shape seen before runs code that the
 * JIT has already compiled. An engine's sessions share all kernels but those that call a class from
 * a session's own jars.
 */
public final class KernelCache {
  private static final int MAX_KERNELS = 1000;

  private final @Nullable KernelCache shared;
  private final ClassLoader classes;

  /** In order of use. */
  private final Map<String, JavaCompiler.Result> kernels = new LinkedHashMap<>(16, 0.75f, true);

  public KernelCache() {
    this(null, HiveClasses.installed());
  }

  private KernelCache(@Nullable KernelCache shared, ClassLoader classes) {
    this.shared = shared;
    this.classes = classes;
  }

  /** A session's view of this cache, which also keeps the kernels that need the given classes. */
  public KernelCache seeing(ClassLoader userClasses) {
    return new KernelCache(this, userClasses);
  }

  public synchronized int size() {
    return kernels.size();
  }

  /** Compiles under no lock, so two statements may both compile a new source. */
  JavaCompiler.Result compile(String source) throws JavaCompiler.Failure {
    JavaCompiler.Result result = find(source);
    if (result == null) {
      Interruption.check();
      result = JavaCompiler.compile(source, classes);
      (shared == null || result.callsUserCode() ? this : shared).keep(source, result);
    }
    return result;
  }

  private synchronized JavaCompiler.@Nullable Result find(String source) {
    JavaCompiler.Result own = kernels.get(source);
    return own != null || shared == null ? own : shared.find(source);
  }

  private synchronized void keep(String source, JavaCompiler.Result result) {
    kernels.put(source, result);
    if (kernels.size() > MAX_KERNELS) {
      kernels.remove(kernels.keySet().iterator().next());
    }
  }
}
