package dev.skep.exec.function.time;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.setting.CoreSettings;
import java.time.ZoneId;

/** The session's time zone. */
public final class SessionZone implements FunctionState {
  final ZoneId id;

  public SessionZone(CallSite site) {
    id = site.settings().get(CoreSettings.TIME_ZONE);
  }
}
