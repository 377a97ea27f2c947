package dev.skep.exec.function.declare;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.setting.CoreSettings;
import java.time.ZoneId;

/** The session's time zone. */
public record SessionZone(ZoneId id) implements FunctionState {
  public SessionZone(CallSite site) {
    this(site.settings().get(CoreSettings.TIME_ZONE));
  }
}
