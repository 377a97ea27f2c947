package dev.skep.exec.permission;

import java.util.Locale;

/** A way to run code in the engine's process, or to reach its files and secrets. */
public enum Permission {
  SHELL,
  DFS,
  SOURCE,
  /** ADD JAR, FILE and ARCHIVE. */
  ADD,
  TRANSFORM,
  /** Creating and dropping functions. */
  FUNCTIONS,
  REFLECT,
  /** Naming a class that Skep does not have built in. */
  CLASSES,
  /** Paths outside the warehouse and the default file system. */
  PATHS,
  /** The env: and system: variables. */
  ENVIRONMENT,
  /** Changing settings other than those that tune a statement. */
  SETTINGS;

  /** The name by which an operator grants it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
