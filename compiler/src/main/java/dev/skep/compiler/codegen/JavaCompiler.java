package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.CompiledClass;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.janino.SimpleCompiler;
import org.codehaus.janino.util.ClassFile;

/**
 * Compiles kernels with Janino. Classes are kept by their source, so that a pipeline of a shape
 * seen before runs code that the JIT has already compiled.
 */
final class JavaCompiler {
  /** HotSpot never compiles a longer method. */
  private static final int MAX_METHOD_BYTES = 8000;

  private static final int MAX_KEPT_CLASSES = 1000;

  /** Source that Janino or the JVM refused. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    Failure(Throwable cause, String source) {
      super(cause);
      // For the log, which gets the stack trace.
      addSuppressed(new IllegalArgumentException(source));
    }
  }

  /** A class, and whether HotSpot will compile all its methods. */
  record Result(CompiledClass compiled, boolean jitCompilable) {}

  private record Key(String source, ClassLoader loader) {}

  /** In order of use. */
  private static final Map<Key, Result> KEPT = new LinkedHashMap<>(16, 0.75f, true);

  private JavaCompiler() {}

  static Result compile(String source) throws Failure {
    Key key = new Key(source, CompiledClass.parentLoader());
    synchronized (KEPT) {
      Result known = KEPT.get(key);
      if (known != null) {
        return known;
      }
    }
    Result result = cook(key);
    synchronized (KEPT) {
      KEPT.put(key, result);
      if (KEPT.size() > MAX_KEPT_CLASSES) {
        KEPT.remove(KEPT.keySet().iterator().next());
      }
    }
    return result;
  }

  private static Result cook(Key key) throws Failure {
    SimpleCompiler compiler = new SimpleCompiler();
    compiler.setParentClassLoader(key.loader());
    compiler.setTargetVersion(8);
    try {
      compiler.cook(key.source());
      ClassFile file = compiler.getClassFiles()[0];
      CompiledClass compiled = new CompiledClass(ClassSource.CLASS_NAME, file.toByteArray());
      compiled.verify();
      boolean small =
          file.methodInfos.stream()
              .flatMap(method -> Arrays.stream(method.getAttributes()))
              .allMatch(
                  attribute ->
                      !(attribute instanceof ClassFile.CodeAttribute code)
                          || code.code.length <= MAX_METHOD_BYTES);
      return new Result(compiled, small);
    } catch (CompileException | InternalCompilerException | LinkageError e) {
      throw new Failure(e, key.source());
    }
  }
}
