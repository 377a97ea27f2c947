package dev.skep.hive.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.extension.UserFunctions;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;

/** Tells Hive's kinds of function apart. */
@SuppressWarnings("deprecation") // Users' jars are full of the older kinds.
public final class HiveFunctions implements UserFunctions.Host {
  @Override
  public Optional<FunctionDefinition> define(String name, Class<?> implementation) {
    if (GenericUDF.class.isAssignableFrom(implementation)) {
      return Optional.of(
          new Definition(name, implementation, FunctionKind.SCALAR, GenericScalar::bind));
    } else if (UDF.class.isAssignableFrom(implementation)) {
      return Optional.of(
          new Definition(name, implementation, FunctionKind.SCALAR, ReflectiveScalar::bind));
    } else if (GenericUDAFResolver.class.isAssignableFrom(implementation)
        || UDAF.class.isAssignableFrom(implementation)) {
      return Optional.of(
          new Definition(name, implementation, FunctionKind.AGGREGATE, HostedAggregate::bind));
    } else if (GenericUDTF.class.isAssignableFrom(implementation)) {
      return Optional.of(
          new Definition(name, implementation, FunctionKind.TABLE, HostedTableFunction::bind));
    }
    return Optional.empty();
  }

  private interface Binder {
    BoundFunction bind(UserCall call) throws Exception;
  }

  private record Definition(String name, Class<?> implementation, FunctionKind kind, Binder binder)
      implements FunctionDefinition {
    @Override
    public String doc() {
      Description description = implementation.getAnnotation(Description.class);
      return description == null ? "" : description.value().replace("_FUNC_", name);
    }

    @Override
    public BoundFunction bind(List<Argument> arguments, Settings settings) {
      try {
        return binder.bind(new UserCall(implementation, arguments));
      } catch (SkepException e) {
        throw e;
      } catch (Exception | LinkageError e) {
        throw ErrorCode.WRONG_ARGUMENTS
            .raise(name, Objects.requireNonNullElse(e.getMessage(), e))
            .causedBy(e);
      }
    }
  }
}
