package dev.skep.session.resume;

import dev.skep.exec.setting.Settings;
import dev.skep.tables.warehouse.Warehouse;

/** What resuming needs of the session that runs the script. */
public interface ResumedSession {
  Warehouse warehouse(Settings settings);

  /** As USE, for a database that later statements may have dropped. */
  void enter(String database);

  boolean isCancelled();
}
