package dev.skep.hive.format;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.type.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;

/** A table as Hive describes it to its SerDe, InputFormat and OutputFormat. */
final class UserTable {
  final StorageFormat storage;
  final Properties properties = new Properties();
  final JobConf job;

  UserTable(StorageFormat storage, List<Field> schema, Settings settings) {
    this.storage = storage;
    properties.putAll(storage.properties());
    properties.putIfAbsent("serialization.format", "1");
    properties.put("serialization.lib", storage.serde());
    properties.put("column.name.delimiter", ",");
    properties.put("columns", schema.stream().map(Field::name).collect(Collectors.joining(",")));
    properties.put(
        "columns.types",
        schema.stream().map(column -> column.type().toString()).collect(Collectors.joining(":")));
    job = new JobConf(HadoopSettings.configuration(settings));
    properties.stringPropertyNames().forEach(key -> job.set(key, properties.getProperty(key)));
  }

  /** Finds the class through the thread's context class loader. */
  <T> T instantiate(String className, Class<T> kind) {
    try {
      Class<?> found = Class.forName(className, false, job.getClassLoader());
      if (!kind.isAssignableFrom(found)) {
        throw ErrorCode.INVALID_STATEMENT.raise(
            "the class " + className + " is no " + kind.getName());
      }
      return guard(className, () -> ReflectionUtils.newInstance(found.asSubclass(kind), job));
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw ErrorCode.INVALID_STATEMENT
          .raise("cannot load " + className + ": " + e.getMessage() + " is in no added jar")
          .causedBy(e);
    }
  }

  /** Runs users' code, and says whose it is if it fails. */
  static <T> T guard(String whose, Callable<T> work) {
    try {
      return work.call();
    } catch (SkepException e) {
      throw e;
    } catch (Exception | LinkageError e) {
      Throwable cause =
          e instanceof InvocationTargetException ? Objects.requireNonNull(e.getCause()) : e;
      throw ErrorCode.USER_CODE_FAILED.raise(whose, cause).causedBy(cause);
    }
  }
}
