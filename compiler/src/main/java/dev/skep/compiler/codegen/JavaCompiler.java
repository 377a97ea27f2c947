package dev.skep.compiler.codegen;

import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.kernel.CompiledClass;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.janino.SimpleCompiler;
import org.codehaus.janino.util.ClassFile;
import org.jspecify.annotations.Nullable;

/** Compiles a kernel with Janino. */
final class JavaCompiler {
  /** HotSpot never compiles a longer method. */
  private static final int MAX_METHOD_BYTES = 8000;

  /** Source that Janino or the JVM refused. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    Failure(Throwable cause, String source) {
      super(cause);
      // For the log, which gets the stack trace.
      addSuppressed(new IllegalArgumentException(source));
    }
  }

  /**
   * A compiled kernel.
   *
   * @param jitCompilable whether HotSpot will compile all its methods
   * @param callsUserCode whether it names a class from a session's jars
   */
  record Result(CompiledClass compiled, boolean jitCompilable, boolean callsUserCode) {}

  /** Notices whether the source names a class that only a session can see. */
  private static final class WatchingLoader extends ClassLoader {
    private boolean sawUserCode;

    WatchingLoader(ClassLoader session) {
      super(session);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> found = super.loadClass(name, resolve);
      sawUserCode |= !isInstalled(found.getClassLoader());
      return found;
    }

    private static boolean isInstalled(@Nullable ClassLoader loader) {
      return loader == null
          || Stream.<ClassLoader>iterate(
                  HiveClasses.installed(), Objects::nonNull, ClassLoader::getParent)
              .anyMatch(loader::equals);
    }
  }

  private JavaCompiler() {}

  static Result compile(String source, ClassLoader session) throws Failure {
    WatchingLoader watching = new WatchingLoader(session);
    SimpleCompiler compiler = new SimpleCompiler();
    compiler.setParentClassLoader(watching);
    compiler.setTargetVersion(8);
    try {
      compiler.cook(source);
      ClassFile file = compiler.getClassFiles()[0];
      CompiledClass compiled = new CompiledClass(ClassSource.CLASS_NAME, file.toByteArray());
      compiled.verify(watching.sawUserCode ? session : HiveClasses.installed());
      boolean small =
          file.methodInfos.stream()
              .flatMap(method -> Arrays.stream(method.getAttributes()))
              .allMatch(
                  attribute ->
                      !(attribute instanceof ClassFile.CodeAttribute code)
                          || code.code.length <= MAX_METHOD_BYTES);
      return new Result(compiled, small, watching.sawUserCode);
    } catch (CompileException | InternalCompilerException | LinkageError e) {
      throw new Failure(e, source);
    }
  }
}
