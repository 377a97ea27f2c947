package dev.skep.exec.format.columnar;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.Settings;
import java.util.HashMap;
import java.util.Map;

/** The settings in force for one table. */
public final class TableSettings {
  private TableSettings() {}

  /** The session's settings under the table's properties. */
  public static Settings of(StorageFormat storage, Settings settings) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.putAll(storage.properties());
    return new Settings(values);
  }
}
