package dev.skep.session.resume;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import java.util.Locale;

/** Settings of resuming and of backfills. */
public final class ResumeSettings {
  public static final Setting<Boolean> RESUME =
      Setting.flag(
          "skep.resume",
          false,
          "Goes on with a script from where its last run failed, as `--resume` does.");

  public static final Setting<String> NAME =
      Setting.text(
          "skep.resume.name",
          "",
          "What tells this script from others, read at start-up; empty for the path of `-f` or the"
              + " text of `-e`.");

  public static final Setting<String> UNDECIDED =
      Setting.text(
          "skep.resume.undecided",
          "refuse",
          "What becomes of an interrupted statement that can be neither completed nor proved"
              + " undone: `refuse`, `skip` or `rerun`.");

  public static final Setting<Long> VALUES_AT_ONCE =
      Setting.number(
          "skep.backfill.parallelism",
          0,
          "How many values of `--for` may run at once, read at start-up; 0 for one on each core.");

  /** The values of {@link #UNDECIDED}. */
  enum Undecided {
    REFUSE,
    SKIP,
    RERUN
  }

  private ResumeSettings() {}

  static Undecided undecided(Settings settings) {
    String value = settings.get(UNDECIDED);
    try {
      return Undecided.valueOf(value.strip().toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.INVALID_SETTING
          .raise(value, UNDECIDED.key(), "expected refuse, skip or rerun")
          .causedBy(e);
    }
  }
}
