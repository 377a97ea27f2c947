package dev.skep.tables.directory;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Volume;
import dev.skep.semantic.catalog.Table;

/** The table property "immutable", which keeps a job that runs twice from doubling its rows. */
public final class Immutability {
  private Immutability() {}

  static void checkChange(Table table) {
    if (Boolean.parseBoolean(table.properties().get("immutable"))) {
      throw ErrorCode.CANNOT_CHANGE.raise(table.name(), "it is immutable");
    }
  }

  /** Refuses to add files to a directory of an immutable table that has some. */
  public static void checkAppend(Table table, String directory, Settings settings) {
    if (Boolean.parseBoolean(table.properties().get("immutable"))
        && !Volume.of(directory, settings).dataFiles(directory).isEmpty()) {
      throw ErrorCode.INSERT_MISMATCH.raise(
          table.name(), "it is immutable, and " + directory + " holds data; overwrite it instead");
    }
  }
}
