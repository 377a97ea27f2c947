package dev.skep.qtests;

import dev.skep.exec.setting.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Ways to run a statement that must all give the same rows. */
public enum Mode {
  DEFAULT(),
  NO_OPTIONAL_RULES("skep.optimizer.disabled=all"),
  NO_BROADCAST("hive.auto.convert.join=false", Mode.SMALL_TASKS),
  ALWAYS_SPILL("skep.test.spill=true", Mode.SMALL_TASKS),
  SMALL_BUDGET("skep.memory.bytes=8k"),
  UNFUSED("skep.codegen.fused=false"),
  RETRY_TASKS("skep.test.retry=true", Mode.SMALL_TASKS);

  /** Makes real shuffles of a few rows. */
  private static final String SMALL_TASKS =
      "skep.single.task.bytes=0 skep.task.bytes=1 skep.join.skew.bytes=0";

  private static final String ALWAYS =
      "skep.codegen.fallback=false skep.test.check.plans=true hive.local.time.zone=UTC";

  private final String assignments;

  Mode(String... assignments) {
    this.assignments = ALWAYS + " " + String.join(" ", assignments);
  }

  /** This mode's settings, on a warehouse inside the given folder. */
  public Settings settings(Path folder) {
    Map<String, String> values = new HashMap<>();
    for (String assignment : assignments.split(" ")) {
      String[] parts = assignment.split("=");
      values.put(parts[0], parts[1]);
    }
    values.put("hive.metastore.warehouse.dir", folder.resolve("warehouse").toString());
    return new Settings(values);
  }
}
