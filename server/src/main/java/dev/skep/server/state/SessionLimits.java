package dev.skep.server.state;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.session.service.ServerSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Counts the sessions, in all and of each user and address. */
final class SessionLimits {
  record Place(String user, String address) {}

  private final Settings settings;
  private final List<Place> taken = new ArrayList<>();

  SessionLimits(Settings settings) {
    this.settings = settings;
  }

  synchronized void take(Place place) {
    check(ServerSettings.CONNECTIONS, other -> true);
    check(ServerSettings.SESSIONS_PER_USER, other -> other.user().equals(place.user()));
    check(ServerSettings.SESSIONS_PER_ADDRESS, other -> other.address().equals(place.address()));
    check(ServerSettings.SESSIONS_PER_USER_AND_ADDRESS, place::equals);
    taken.add(place);
  }

  synchronized void giveBack(Place place) {
    taken.remove(place);
  }

  private void check(Setting<Long> limit, Predicate<Place> counted) {
    long most = settings.get(limit);
    if (most > 0 && taken.stream().filter(counted).count() >= most) {
      throw ErrorCode.SERVER_BUSY.raise(
          "the limit of " + most + " sessions is reached (" + limit.key() + ")");
    }
  }
}
