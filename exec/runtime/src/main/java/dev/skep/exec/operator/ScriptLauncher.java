package dev.skep.exec.operator;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Secrets;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts a user's command among the added files, with the settings in its environment. */
final class ScriptLauncher {
  private static final int TRUNCATED_LENGTH = 20 * 1024;
  private static final Pattern WORD = Pattern.compile("(?:[^ '\"]++|'[^']*+'?|\"[^\"]*+\"?)++");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
  private static final AtomicLong STARTED = new AtomicLong();

  private ScriptLauncher() {}

  static Process start(String command, TaskContext context) {
    List<String> words = words(command);
    if (words.isEmpty()) {
      throw ErrorCode.SCRIPT_FAILED.raise(command, "there is no command");
    }
    try {
      Path directory = AddedFiles.workingDirectory(context.environment());
      Path added = directory.resolve(words.get(0));
      if (Files.isRegularFile(added) && Files.isExecutable(added)) {
        words.set(0, added.toString());
      }
      ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
      export(context, builder.environment());
      builder
          .environment()
          .merge("PATH", directory.toString(), (old, more) -> old + File.pathSeparator + more);
      return builder.start();
    } catch (IOException e) {
      throw ErrorCode.SCRIPT_FAILED.raise(command, e.getMessage()).causedBy(e);
    }
  }

  /** Splits at spaces outside quotes, and takes the quotes off a word that is wholly quoted. */
  private static List<String> words(String command) {
    List<String> words = new ArrayList<>();
    for (Matcher matcher = WORD.matcher(command); matcher.find(); ) {
      String word = matcher.group();
      words.add(QUOTED.matcher(word).matches() ? word.substring(1, word.length() - 1) : word);
    }
    return words;
  }

  private static void export(TaskContext context, Map<String, String> environment) {
    Settings settings = context.settings();
    Map<String, String> values = new TreeMap<>(Secrets.of(settings).removeFrom(settings).values());
    List.of(settings.get(ScriptSettings.WITHHELD).split("\\s*,\\s*")).forEach(values::remove);
    values.put(settings.get(ScriptSettings.ID_VARIABLE), "SCR_" + STARTED.incrementAndGet());
    values.put("mapreduce.task.partition", String.valueOf(context.taskIndex()));
    values.put("mapreduce.task.attempt.id", context.attemptName());
    int limit = settings.get(ScriptSettings.TRUNCATE) ? TRUNCATED_LENGTH : Integer.MAX_VALUE;
    values.forEach(
        (key, value) ->
            environment.put(
                key.replaceAll("[^A-Za-z0-9]", "_"),
                value.substring(0, Math.min(limit, value.length())).replace('\0', ' ')));
  }
}
