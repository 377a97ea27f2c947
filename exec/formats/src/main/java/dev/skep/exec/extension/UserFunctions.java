package dev.skep.exec.extension;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.registry.FunctionRegistry;
import java.util.List;
import java.util.Optional;

/** Makes a function of the class that CREATE FUNCTION names. */
public final class UserFunctions {
  /** Defines functions that are written against Hive's classes. */
  public interface Host {
    /** Empty if the class is no kind of Hive function. */
    Optional<FunctionDefinition> define(String name, Class<?> implementation);
  }

  private UserFunctions() {}

  /**
   * Finds the class through the thread's context class loader. It is one of Hive's kinds of
   * function, or has annotated static methods: those of this name, or of a single function.
   */
  public static FunctionDefinition load(String name, String className) {
    try {
      Class<?> implementation =
          Class.forName(className, false, Thread.currentThread().getContextClassLoader());
      List<FunctionDefinition> declared = FunctionRegistry.declaredIn(implementation);
      return declared.stream()
          .filter(function -> declared.size() == 1 || function.name().equalsIgnoreCase(name))
          .findFirst()
          .or(
              () ->
                  declared.isEmpty()
                      ? HiveClasses.instantiate("dev.skep.hive.function.HiveFunctions", Host.class)
                          .define(name, implementation)
                      : Optional.empty())
          .orElseThrow(
              () ->
                  ErrorCode.INVALID_STATEMENT.raise(
                      "the class "
                          + className
                          + " is no UDF, GenericUDF, GenericUDAFResolver or GenericUDTF, and has no annotated method named "
                          + name));
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw ErrorCode.INVALID_STATEMENT
          .raise("cannot load " + className + ": " + e.getMessage() + " is in no added jar")
          .causedBy(e);
    }
  }
}
