package dev.skep.exec.permission;

import static java.util.stream.Collectors.joining;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What a session may do. A local one may do everything, and a remote one what was granted. */
public record Permissions(Set<Permission> granted) {
  public static final Permissions ALL = new Permissions(EnumSet.allOf(Permission.class));

  /** Where a session's settings hold its permissions. Settings without it have them all. */
  private static final String KEY = "skep.statement.permissions";

  public Permissions {
    granted = Set.copyOf(granted);
  }

  /** What an operator's settings grant to remote users. */
  public static Permissions grantedBy(Settings operator) {
    return operator.get(RemoteSettings.ALLOW);
  }

  /** Those of the session that these settings come from. */
  public static Permissions of(Settings settings) {
    String words = settings.get(KEY);
    return words == null ? ALL : settings.derived(Permissions.class, unused -> parse(words));
  }

  /** The settings for a session that has these permissions. */
  public Settings imposedOn(Settings startup) {
    return startup.with(KEY, granted.stream().sorted().map(Permission::word).collect(joining(",")));
  }

  /** Whether these are a remote user's settings, whatever was granted. */
  public static boolean areImposedOn(Settings settings) {
    return settings.get(KEY) != null;
  }

  public boolean allow(Permission permission) {
    return granted.contains(permission);
  }

  /**
   * @param action what the user asks for, to follow "is not allowed to"
   */
  public void require(Permission permission, String action) {
    if (!allow(permission)) {
      throw refusal(permission, action);
    }
  }

  public static SkepException refusal(Permission missing, String action) {
    return ErrorCode.NOT_ALLOWED.raise(
        action, RemoteSettings.ALLOW.key() + " does not list '" + missing.word() + "'");
  }

  static Permissions parse(String words) {
    Set<Permission> granted = EnumSet.noneOf(Permission.class);
    for (String word : words.toLowerCase(Locale.ROOT).split("[,\\s]+")) {
      if (word.equals("all")) {
        granted.addAll(ALL.granted);
      } else if (!word.isEmpty()) {
        granted.add(named(word));
      }
    }
    return new Permissions(granted);
  }

  private static Permission named(String word) {
    return Stream.of(Permission.values())
        .filter(permission -> permission.word().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    Stream.of(Permission.values())
                        .map(Permission::word)
                        .collect(joining(", ", "expected all, or some of ", ""))));
  }
}
