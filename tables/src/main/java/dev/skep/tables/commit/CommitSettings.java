package dev.skep.tables.commit;

import dev.skep.exec.setting.Setting;

/** Settings of locks and commits. */
public final class CommitSettings {
  public static final Setting<Long> LOCK_TIMEOUT =
      Setting.number(
          "skep.lock.timeout",
          6000,
          "The seconds that a statement waits for a table that another statement is using.");

  public static final Setting<Long> CRASH_AT_STEP =
      Setting.number(
          "skep.test.commit.crash",
          0,
          "Fails this step of a commit, from 1, and all later ones, as if the process had died.");

  public static final Setting<Long> FAIL_AT_STEP =
      Setting.number(
          "skep.test.commit.fail", 0, "Fails this step of a commit, from 1, as a full disk would.");

  public static final Setting<Long> STALL_AT_STEP =
      Setting.number(
          "skep.test.commit.stall",
          0,
          "Waits before this step of a commit, from 1, with all its locks, to be killed.");

  private CommitSettings() {}
}
