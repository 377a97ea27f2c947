package dev.skep.exec.function;

import dev.skep.exec.setting.Settings;
import java.util.List;

/** A function before it is bound to arguments. */
public interface FunctionDefinition {
  /** The main name in lower case. */
  String name();

  FunctionKind kind();

  /** The other names. */
  default List<String> synonyms() {
    return List.of();
  }

  /** A sentence or two; may be empty. */
  String doc();

  /** A call and, after " = ", what the CLI prints for it; may be empty. */
  default String example() {
    return "";
  }

  /** A function of this kind; throws an error without a position if the arguments do not suit. */
  BoundFunction bind(List<Argument> arguments, Settings settings);
}
