package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import java.util.List;

/** Carries out the statements that are not SQL, but for {@code source} and {@code quit}. */
final class Commands {
  private final SetCommands setCommands;
  private final Resources resources;

  Commands(Variables variables, Resources resources) {
    this.setCommands = new SetCommands(variables);
    this.resources = resources;
  }

  void run(CommandLine command, StatementState state) {
    switch (command.kind()) {
      case SET -> setCommands.set(command.argument(), state.output, state.warnings);
      case RESET -> setCommands.reset(command.words());
      case ADD, LIST, DELETE -> manageResources(command, state);
      case DFS -> FileSystemCommand.run(command.words(), state.settings, state.output);
      default -> ShellCommand.run(command.argument(), state);
    }
  }

  private void manageResources(CommandLine command, StatementState state) {
    List<String> words = command.words();
    Resources.Kind kind =
        words.stream()
            .findFirst()
            .flatMap(Resources.Kind::named)
            .orElseThrow(
                () ->
                    ErrorCode.COMMAND_FAILED.raise(
                        command.kind(), "expected JAR, FILE or ARCHIVE"));
    List<String> paths = words.subList(1, words.size());
    if (command.kind() == CommandLine.Kind.LIST) {
      TextRows.print(state.output, "resource", state.settings, resources.list(kind));
    } else if (command.kind() == CommandLine.Kind.DELETE) {
      resources.delete(kind, paths, state.settings);
    } else if (paths.isEmpty()) {
      throw ErrorCode.COMMAND_FAILED.raise("ADD " + kind, "expected a path");
    } else {
      for (String path : paths) {
        state.output.note(
            resources.add(kind, path, state.settings)
                ? "Added resources: [" + path + "]"
                : "Skipped " + path + ", which is missing; its SerDes are built in");
      }
    }
  }
}
