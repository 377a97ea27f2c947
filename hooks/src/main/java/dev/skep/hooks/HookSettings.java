package dev.skep.hooks;

import dev.skep.exec.setting.Setting;
import java.util.List;

/** The settings that name hooks. Each takes class names, separated by commas. */
public final class HookSettings {
  public static final Setting<List<String>> SEMANTIC_ANALYZER =
      Setting.list("hive.semantic.analyzer.hook", "Hooks that may rewrite or veto each statement.");

  public static final Setting<List<String>> PRE =
      Setting.list("hive.exec.pre.hooks", "Hooks that run before each statement.");

  public static final Setting<List<String>> POST =
      Setting.list("hive.exec.post.hooks", "Hooks that run after each statement that succeeds.");

  public static final Setting<List<String>> FAILURE =
      Setting.list("hive.exec.failure.hooks", "Hooks that run after each statement that fails.");

  private HookSettings() {}
}
