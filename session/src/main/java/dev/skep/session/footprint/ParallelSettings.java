package dev.skep.session.footprint;

import dev.skep.exec.setting.Setting;
import dev.skep.hooks.HookSettings;
import java.util.List;

/** Settings of which statements may run at once. */
public final class ParallelSettings {
  public static final Setting<List<String>> SAFE_FUNCTIONS =
      HookSettings.list(
          "skep.parallel.safe.functions",
          "Functions that may be called out of a script's order, separated by commas.");

  private ParallelSettings() {}
}
