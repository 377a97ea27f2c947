package dev.skep.hooks;

import dev.skep.exec.setting.Setting;
import java.util.List;
import java.util.stream.Stream;

/** The settings that name hooks. Each takes class names, separated by commas. */
public final class HookSettings {
  public static final Setting<List<String>> SEMANTIC_ANALYZER =
      list("hive.semantic.analyzer.hook", "Hooks that may rewrite or veto each statement.");

  public static final Setting<List<String>> PRE =
      list("hive.exec.pre.hooks", "Hooks that run before each statement.");

  public static final Setting<List<String>> POST =
      list("hive.exec.post.hooks", "Hooks that run after each statement that succeeds.");

  public static final Setting<List<String>> FAILURE =
      list("hive.exec.failure.hooks", "Hooks that run after each statement that fails.");

  private HookSettings() {}

  /** A setting that holds words between commas, and is empty by default. */
  public static Setting<List<String>> list(String key, String doc) {
    return new Setting<>(
        key,
        List.of(),
        "",
        text ->
            Stream.of(text.split(",")).map(String::strip).filter(word -> !word.isEmpty()).toList(),
        doc);
  }
}
