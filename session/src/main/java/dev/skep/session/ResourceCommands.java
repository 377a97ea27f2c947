package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import java.util.List;

/** ADD, LIST and DELETE, of jars, files and archives. */
record ResourceCommands(Resources resources) {
  StatementResult add(CommandLine command, StatementState state) {
    Resources.Kind kind = kind(command);
    Permissions.of(state.settings).require(Permission.ADD, "run ADD " + kind);
    if (paths(command).isEmpty()) {
      throw ErrorCode.COMMAND_FAILED.raise("ADD " + kind, "expected a path");
    }
    for (String path : paths(command)) {
      state.output.note(
          resources.add(kind, path, state.settings)
              ? "Added resources: [" + path + "]"
              : "Skipped " + path + ", which is missing; its SerDes are built in");
    }
    return new StatementResult.Done();
  }

  StatementResult list(CommandLine command, StatementState state) {
    return TextRows.ofLines("resource", state.settings, resources.list(kind(command)));
  }

  StatementResult delete(CommandLine command, StatementState state) {
    Permissions.of(state.settings).require(Permission.ADD, "run DELETE " + kind(command));
    resources.delete(kind(command), paths(command), state.settings);
    return new StatementResult.Done();
  }

  private static Resources.Kind kind(CommandLine command) {
    return command.words().stream()
        .findFirst()
        .flatMap(Resources.Kind::named)
        .orElseThrow(
            () -> ErrorCode.COMMAND_FAILED.raise(command.kind(), "expected JAR, FILE or ARCHIVE"));
  }

  private static List<String> paths(CommandLine command) {
    return command.words().stream().skip(1).toList();
  }
}
