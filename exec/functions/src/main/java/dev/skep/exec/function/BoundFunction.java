package dev.skep.exec.function;

import dev.skep.exec.type.DataType;
import java.io.Serializable;
import java.util.List;

/**
 * A function resolved for one list of arguments. Two bindings of the same call are equal, so that
 * expressions can be compared.
 */
public sealed interface BoundFunction extends Serializable
    permits ScalarFunction, AggregateFunction, TableFunction {
  /** The main name in lower case; an operator's is its symbol. */
  String name();

  /** The types to which the caller casts the arguments. */
  List<DataType> argumentTypes();

  /** For a table function, a struct of its columns. */
  DataType resultType();
}
